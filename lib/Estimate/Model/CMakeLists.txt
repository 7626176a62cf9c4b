layline_add_library(LaylineModel
  Model.cpp
  LINK LaylineRules)

set(LAYLINE_MODEL ${CMAKE_CURRENT_SOURCE_DIR}/model.bin CACHE FILEPATH
  "The trained model to build in")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${LAYLINE_MODEL})
file(READ ${LAYLINE_MODEL} model_bytes HEX)
string(REGEX REPLACE ".." "0x\\0," model_bytes "${model_bytes}")
file(CONFIGURE OUTPUT ModelBytes.inc CONTENT "${model_bytes}\n")
target_include_directories(LaylineModel PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
