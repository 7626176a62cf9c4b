layline_add_unittest(EstimateTests
  ConditionTest.cpp EstimatorTest.cpp WordsTest.cpp
  LINK LaylineEstimate)
target_include_directories(EstimateTests PRIVATE
  ${PROJECT_SOURCE_DIR}/lib/Estimate)
