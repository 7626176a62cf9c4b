layline_add_library(LaylineCodeGen
  Alignment.cpp
  BlockGraph.cpp
  BlockSizes.cpp
  Placement.cpp
  PlacementPass.cpp
  SparcSizes.cpp
  X86Sizes.cpp
  LINK LaylineEstimate LaylineLayout)
