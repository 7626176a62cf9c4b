layline_add_library(LaylineCost
  ClangProfile.cpp
  Comparison.cpp
  CounterLayout.cpp
  FlowCounts.cpp
  FrequencyScopes.cpp
  Guesses.cpp
  Instrument.cpp
  JSON.cpp
  Loops.cpp
  MachineCost.cpp
  MachineFlow.cpp
  Origins.cpp
  Profile.cpp
  ProgramCost.cpp
  Source.cpp
  SourceEstimate.cpp
  LINK LaylineCodeGen LaylineFrequency LaylineReport)
layline_embed_text(LaylineCost weights.json Weights.inc)
layline_embed_text(LaylineCost Runtime.c Runtime.inc)
