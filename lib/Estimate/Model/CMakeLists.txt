layline_add_library(LaylineModel
  Forest.cpp
  Model.cpp
  LINK LaylineRules)

set(LAYLINE_MODEL ${CMAKE_CURRENT_SOURCE_DIR}/model.bin CACHE FILEPATH
  "The trained model to build in")
layline_embed_bytes(LaylineModel ${LAYLINE_MODEL} ModelBytes.inc)
