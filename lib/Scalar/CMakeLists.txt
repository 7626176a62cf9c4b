layline_add_library(LaylineScalar
  Division.cpp
  InlineSteering.cpp
  LoopSteering.cpp
  Promotion.cpp
  PromotionRewrite.cpp
  PromotionSafety.cpp
  Reciprocal.cpp
  LINK LaylineEstimate)
