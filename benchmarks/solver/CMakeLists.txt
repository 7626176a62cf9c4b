find_package(benchmark CONFIG QUIET)
if(NOT TARGET benchmark::benchmark)
  message(STATUS "Google Benchmark was not found: the solver's is left out")
  return()
endif()

layline_add_executable(layline-solver-benchmark
  ProgramGraphs.cpp
  SolverBenchmark.cpp
  SyntheticGraphs.cpp
  LINK LaylineLayout benchmark::benchmark)
