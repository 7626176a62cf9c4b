add_subdirectory(jumps)
add_subdirectory(solver)
add_subdirectory(probe)
