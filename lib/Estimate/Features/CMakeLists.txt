layline_add_library(LaylineFeatures
  Condition.cpp
  Contents.cpp
  EarlyEvidence.cpp
  Features.cpp
  FunctionFacts.cpp
  ModuleFacts.cpp
  ObserveSuccessor.cpp
  ObserveTest.cpp
  Observer.cpp
  Words.cpp
  LINK LaylineSupport)
