layline_add_library(LaylineCodeGen
  Alignment.cpp
  BlockGraph.cpp
  BlockSizes.cpp
  Duplication.cpp
  FunctionOrder.cpp
  Marker.cpp
  Placement.cpp
  Prologue.cpp
  Remarks.cpp
  SparcSizes.cpp
  Splitting.cpp
  TailCalls.cpp
  X86Sizes.cpp
  LINK LaylineFrequency LaylineLayout)
