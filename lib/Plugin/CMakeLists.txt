add_library(Layline MODULE Options.cpp Plugin.cpp)
layline_configure_target(Layline)
layline_use_precompiled_headers(Layline)
target_compile_definitions(Layline PRIVATE LAYLINE_VERSION="${PROJECT_VERSION}")
target_link_libraries(Layline PRIVATE LaylineCodeGen LaylineCost LaylineHost
  LaylineSequence LaylineSteering LaylineTransforms)
layline_weaken_host_symbols(Layline)
