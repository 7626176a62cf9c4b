add_subdirectory(jumps)
add_subdirectory(solver)
