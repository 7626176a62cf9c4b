layline_add_library(LaylineReport
  HTML.cpp
  JSON.cpp
  Reader.cpp
  Record.cpp
  Summary.cpp)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS
  Page.css Page.html Page.js)
file(READ Page.css style)
file(READ Page.js script)
file(READ Page.html page)
file(CONFIGURE OUTPUT Page.inc CONTENT "R\"page(${page})page\"\n" @ONLY)
target_include_directories(LaylineReport PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
