layline_add_library(LaylineFrequency
  BlockFrequencies.cpp
  CallFrequencies.cpp
  RareCalls.cpp
  LINK LaylineBranches)
