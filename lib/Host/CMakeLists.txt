layline_add_library(LaylineHost
  BackEnd.cpp
  HostOptions.cpp
  Loading.cpp
  MachinePipeline.cpp
  SharedOption.cpp
  LINK LaylineSupport)
