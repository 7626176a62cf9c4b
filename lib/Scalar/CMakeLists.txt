layline_add_library(LaylineScalar
  Division.cpp
  Inlining.cpp
  Promotion.cpp
  PromotionRewrite.cpp
  PromotionSafety.cpp
  Reciprocal.cpp
  LINK LaylineEstimate)
