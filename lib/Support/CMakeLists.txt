layline_add_library(LaylineSupport
  Control.cpp
  Eligibility.cpp)
