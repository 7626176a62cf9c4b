add_subdirectory(Cost)
add_subdirectory(Sequence)
