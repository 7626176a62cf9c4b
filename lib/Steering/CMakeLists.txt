layline_add_library(LaylineSteering
  HeatGraph.cpp
  InlineTrade.cpp
  Inlining.cpp
  RareCallAdvisor.cpp
  LINK LaylineTransforms)
