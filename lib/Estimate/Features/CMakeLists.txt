layline_add_library(LaylineFeatures
  Condition.cpp
  Contents.cpp
  EarlyEvidence.cpp
  FunctionFacts.cpp
  ModuleFacts.cpp
  ObserveSuccessor.cpp
  ObserveTest.cpp
  Observer.cpp
  Samples.cpp
  Topics.cpp
  LINK LaylineSupport)
