layline_add_library(LaylineRules
  CoinTosses.cpp
  Hints.cpp
  Rules.cpp
  LINK LaylineFeatures)
