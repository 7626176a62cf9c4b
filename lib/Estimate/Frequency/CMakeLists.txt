layline_add_library(LaylineFrequency
  CallGraph.cpp
  Frequencies.cpp
  RareCalls.cpp
  LINK LaylineBranches)
