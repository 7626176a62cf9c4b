layline_add_unittest(EstimateTests
  ConditionTest.cpp EstimatorTest.cpp FeaturesTest.cpp SamplesTest.cpp
  TopicsTest.cpp
  LINK LaylineFrequency)
target_include_directories(EstimateTests PRIVATE
  ${PROJECT_SOURCE_DIR}/lib/Estimate/Branches)
