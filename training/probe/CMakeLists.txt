layline_add_library(LaylineCounters Counters.cpp EarlyModule.cpp
  LINK LaylineFeatures)

layline_add_executable(layline-probe Calls.cpp Reports.cpp layline-probe.cpp
  LINK LaylineCounters LaylineFrequency)

add_library(LaylineProbe MODULE Plugin.cpp)
layline_configure_target(LaylineProbe)
target_link_libraries(LaylineProbe PRIVATE LaylineCounters)
