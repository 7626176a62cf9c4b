layline_add_library(LaylineTransforms
  BranchFree.cpp
  Division.cpp
  EarlyExit.cpp
  FirstByte.cpp
  Flatten.cpp
  LoopCopy.cpp
  Overlap.cpp
  Promises.cpp
  Promotion.cpp
  PromotionRewrite.cpp
  PromotionSafety.cpp
  Reciprocal.cpp
  Records.cpp
  Spans.cpp
  StateMachine.cpp
  WithoutLoad.cpp
  LINK LaylineFrequency)
