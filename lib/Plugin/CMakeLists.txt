add_library(Layline MODULE
  CostPasses.cpp
  HostVersion.cpp
  MachinePipeline.cpp
  Options.cpp
  Passes.cpp
  Plugin.cpp
  SequencePasses.cpp)
layline_configure_target(Layline)
target_compile_definitions(Layline PRIVATE LAYLINE_VERSION="${PROJECT_VERSION}")
target_link_libraries(Layline PRIVATE
  LaylineCodeGen LaylineCost LaylineSequence LaylineSteering LaylineTransforms)
layline_weaken_host_symbols(Layline)
