layline_add_library(LaylineSteering
  Inlining.cpp
  LINK LaylineFrequency)
