layline_add_library(LaylineReport
  JSON.cpp
  Reader.cpp
  Record.cpp
  Summary.cpp
  Text.cpp)

# The page names these two, as @style@ and @script@.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS Page.css Page.js)
file(READ Page.css style)
file(READ Page.js script)
layline_embed_text(LaylineReport Page.html Page.inc)
