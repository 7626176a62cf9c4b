# Turns Layline on for every target of a project, with no edit of it:
#
#   cmake -DCMAKE_PROJECT_TOP_LEVEL_INCLUDES=PATH/LaylineEverywhere.cmake ...

include("${CMAKE_CURRENT_LIST_DIR}/LaylineConfig.cmake")

function(_layline_enable_all directory)
  get_directory_property(targets DIRECTORY "${directory}" BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    get_property(type TARGET ${target} PROPERTY TYPE)
    if(type MATCHES "^(EXECUTABLE|(STATIC|SHARED|MODULE|OBJECT)_LIBRARY)$")
      layline_enable(${target})
    endif()
  endforeach()
  get_directory_property(children DIRECTORY "${directory}" SUBDIRECTORIES)
  foreach(child IN LISTS children)
    _layline_enable_all("${child}")
  endforeach()
endfunction()

cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}"
  CALL _layline_enable_all "${CMAKE_SOURCE_DIR}")
