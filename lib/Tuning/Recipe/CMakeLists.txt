layline_add_library(LaylineRecipe
  Entries.cpp
  Race.cpp
  Search.cpp
  LINK LaylineCost)
