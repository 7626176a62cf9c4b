layline_add_library(LaylineBranches
  Classic.cpp
  Estimator.cpp
  Hedges.cpp
  Learned.cpp
  Remarks.cpp
  LINK LaylineModel)
