layline_add_unittest(RecipeTests
  EntriesTest.cpp
  RaceTest.cpp
  SearchTest.cpp
  LINK LaylineRecipe)
