layline_add_library(LaylineScalar
  InlineSteering.cpp
  LoopSteering.cpp
  LINK LaylineEstimate)
