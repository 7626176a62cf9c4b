layline_add_library(LaylineEstimate
  BlockFrequencies.cpp
  CallFrequencies.cpp
  Classic.cpp
  Condition.cpp
  Contents.cpp
  Control.cpp
  EarlyEvidence.cpp
  Eligibility.cpp
  Estimator.cpp
  FunctionFacts.cpp
  Hedges.cpp
  Hints.cpp
  Learned.cpp
  Model.cpp
  ModuleFacts.cpp
  ObserveTest.cpp
  ObserveWay.cpp
  Observer.cpp
  RareCalls.cpp
  Remarks.cpp
  Rules.cpp
  Words.cpp)

set(LAYLINE_MODEL ${CMAKE_CURRENT_SOURCE_DIR}/model.bin CACHE FILEPATH
  "The trained model to build in")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${LAYLINE_MODEL})
file(READ ${LAYLINE_MODEL} model_bytes HEX)
string(REGEX REPLACE ".." "0x\\0," model_bytes "${model_bytes}")
file(CONFIGURE OUTPUT ModelBytes.inc CONTENT "${model_bytes}\n")
target_include_directories(LaylineEstimate PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
