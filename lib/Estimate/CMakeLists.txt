layline_add_library(LaylineEstimate
  Classic.cpp
  Eligibility.cpp
  Estimator.cpp
  FunctionFacts.cpp)
