layline_add_library(LaylineHost
  AfterInliner.cpp
  BackEnd.cpp
  HostOptions.cpp
  LinkCheck.cpp
  Loading.cpp
  MachinePipeline.cpp
  SharedOption.cpp
  LINK LaylineSupport)
