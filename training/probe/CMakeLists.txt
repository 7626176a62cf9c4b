layline_add_executable(layline-probe Counters.cpp Reports.cpp layline-probe.cpp
  LINK LaylineFrequency)
