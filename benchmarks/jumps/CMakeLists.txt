# A plugin for qemu-user, which resolves its undefined symbols.
add_library(LaylineJumps MODULE Counter.cpp Decode.cpp)
layline_configure_target(LaylineJumps)
