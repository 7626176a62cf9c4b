layline_add_library(LaylineFrequency
  BeforeInlining.cpp
  CallFeatures.cpp
  CallGraph.cpp
  CallHeat.cpp
  Frequencies.cpp
  RareCalls.cpp
  LINK LaylineBranches)
layline_embed_bytes(LaylineFrequency
  ${CMAKE_CURRENT_SOURCE_DIR}/calls.bin CallModelBytes.inc)
