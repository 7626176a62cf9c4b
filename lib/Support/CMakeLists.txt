layline_add_library(LaylineSupport
  CodeSize.cpp
  Control.cpp
  Eligibility.cpp
  Reasons.cpp)
