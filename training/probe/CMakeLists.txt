layline_add_executable(layline-probe
  Calls.cpp Counters.cpp Reports.cpp layline-probe.cpp
  LINK LaylineFrequency)
