layline_add_library(LaylineSteering
  AcrossFiles.cpp
  Budget.cpp
  HeatGraph.cpp
  HotLoops.cpp
  InlineTrade.cpp
  Inlining.cpp
  Pipeline.cpp
  RareCallAdvisor.cpp
  LINK LaylineHost LaylineTransforms)
