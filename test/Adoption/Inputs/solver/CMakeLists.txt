cmake_minimum_required(VERSION 4.4)
project(Solver CXX)

find_package(Layline REQUIRED COMPONENTS Layout)
# The headers must serve code that is written as LLVM is.
set(CMAKE_CXX_STANDARD 17)
add_executable(use ${SOURCE})
target_link_libraries(use PRIVATE Layline::Layout)
