layline_add_unittest(LayoutTests
  CodeLayoutTest.cpp
  PhasesTest.cpp
  ScoreTest.cpp
  SolverTest.cpp
  TestGraphs.cpp
  LINK LaylineLayout)
# The phases are tested through the library's private headers.
target_include_directories(LayoutTests PRIVATE ${PROJECT_SOURCE_DIR}/lib/Layout)
