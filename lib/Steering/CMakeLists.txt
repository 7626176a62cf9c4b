layline_add_library(LaylineSteering
  AcrossFiles.cpp
  Budget.cpp
  HeatGraph.cpp
  InlineTrade.cpp
  Inlining.cpp
  RareCallAdvisor.cpp
  LINK LaylineHost LaylineTransforms)
