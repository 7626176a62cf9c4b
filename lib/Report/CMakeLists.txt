layline_add_library(LaylineReport
  JSON.cpp
  Patch.cpp
  Reader.cpp
  Record.cpp
  Summary.cpp
  Text.cpp
  LINK LaylineSupport)

# The page names these, as @style@ and @script@.
set(scripts Elements.js Drawing.js Function.js Page.js)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS Page.css ${scripts})
file(READ Page.css style)
set(script "")
foreach(name IN LISTS scripts)
  file(READ ${name} text)
  string(APPEND script "${text}")
endforeach()
layline_embed_text(LaylineReport Page.html Page.inc)
