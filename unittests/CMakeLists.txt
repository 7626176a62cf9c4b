find_package(GTest CONFIG QUIET)
if(NOT TARGET GTest::gmock)
  message(STATUS "GoogleTest was not found: the unit tests are left out")
  return()
endif()

add_custom_target(LaylineUnitTests)
add_subdirectory(Layout)
add_subdirectory(Report)
