layline_add_library(LaylineRules
  Hints.cpp
  Rules.cpp
  LINK LaylineFeatures)
