layline_add_library(LaylineBranches
  Classic.cpp
  Estimator.cpp
  Hedges.cpp
  Remarks.cpp
  LINK LaylineModel)
