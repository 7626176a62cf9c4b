cmake_minimum_required(VERSION 3.21)
project(Solver CXX)

find_package(Layline REQUIRED COMPONENTS Layout)
add_executable(use ${SOURCE})
target_link_libraries(use PRIVATE Layline::Layout)
