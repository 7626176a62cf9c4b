cmake_minimum_required(VERSION 3.21)
project(Layline VERSION 0.1.0 LANGUAGES C CXX
  DESCRIPTION "Code layout without a profile, as a plugin for LLVM 22")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

option(LAYLINE_BUILD_TESTS "Build the tests, if GoogleTest is installed"
  ${PROJECT_IS_TOP_LEVEL})
option(LAYLINE_BUILD_BENCHMARKS "Build the benchmark tools" OFF)
set(LAYLINE_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined")

include(GNUInstallDirs)
include(cmake/LaylineLLVM.cmake)
include(cmake/LaylineTargets.cmake)

add_subdirectory(lib)
install(DIRECTORY include/layline TYPE INCLUDE)

if(LAYLINE_BUILD_TESTS)
  enable_testing()
  add_subdirectory(unittests)
  add_subdirectory(test)
endif()
if(LAYLINE_BUILD_BENCHMARKS)
  add_subdirectory(benchmarks)
endif()
