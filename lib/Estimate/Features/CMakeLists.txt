layline_add_library(LaylineFeatures
  Condition.cpp
  Contents.cpp
  EarlyEvidence.cpp
  FunctionFacts.cpp
  ModuleFacts.cpp
  ObserveTest.cpp
  ObserveWay.cpp
  Observer.cpp
  Words.cpp
  LINK LaylineSupport)
