layline_add_library(LaylineTransforms
  Division.cpp
  EarlyExit.cpp
  FirstByte.cpp
  Promotion.cpp
  PromotionRewrite.cpp
  PromotionSafety.cpp
  Reciprocal.cpp
  LINK LaylineFrequency)
