cmake_minimum_required(VERSION 4.4)
project(Layline VERSION 0.1.0 LANGUAGES C CXX
  DESCRIPTION "Code layout without a profile, as a plugin for LLVM 22")

if((CMAKE_CXX_COMPILER_ID STREQUAL GNU
    AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
   OR (CMAKE_CXX_COMPILER_ID STREQUAL Clang
       AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 22))
  message(FATAL_ERROR "Layline is built with GCC 16 or Clang 22, but found "
    "${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}.")
endif()

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
else()
  # Inside another project, build only what it uses, and install nothing.
  set_property(DIRECTORY PROPERTY EXCLUDE_FROM_ALL ON)
  set(CMAKE_INTERPROCEDURAL_OPTIMIZATION OFF)
endif()

option(LAYLINE_BUILD_COMMAND "Build the layline command" ${PROJECT_IS_TOP_LEVEL})
option(LAYLINE_BUILD_TESTS "Build the tests, if GoogleTest is installed"
  ${LAYLINE_BUILD_COMMAND})
option(LAYLINE_BUILD_BENCHMARKS "Build the tools that measure and train" OFF)
set(LAYLINE_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined")

include(GNUInstallDirs)
include(cmake/LaylineClangConfigs.cmake)
include(cmake/LaylineEnable.cmake)
include(cmake/LaylineLLVM.cmake)
include(cmake/LaylineTargets.cmake)

add_subdirectory(lib)

# The build tree offers what an installation does.
set(config_dir ${PROJECT_BINARY_DIR}/share/layline)
layline_add_clang_configs(LaylineClangConfigs ${config_dir} ../../lib
  ${PROJECT_BINARY_DIR}/bin ../share/layline)
set_property(GLOBAL PROPERTY LAYLINE_CONFIG_DIR ${config_dir})
set_property(GLOBAL PROPERTY LAYLINE_LLVM_MAJOR ${LAYLINE_LLVM_MAJOR})
add_library(LaylineLayoutWithLLVM INTERFACE)
target_link_libraries(LaylineLayoutWithLLVM INTERFACE LaylineLayout LLVM)
add_library(Layline::Layout ALIAS LaylineLayoutWithLLVM)

if(LAYLINE_BUILD_COMMAND)
  add_subdirectory(tools)
endif()
if(PROJECT_IS_TOP_LEVEL)
  include(cmake/LaylineInstall.cmake)
endif()

if(LAYLINE_BUILD_TESTS)
  enable_testing()
  add_subdirectory(unittests)
  add_subdirectory(test)
endif()
if(LAYLINE_BUILD_BENCHMARKS)
  add_subdirectory(benchmarks)
  add_subdirectory(training)
endif()
