layline_add_unittest(EstimateTests
  ConditionTest.cpp EstimatorTest.cpp WordsTest.cpp
  LINK LaylineFrequency)
