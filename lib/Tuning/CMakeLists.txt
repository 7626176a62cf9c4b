add_subdirectory(Cost)
add_subdirectory(Sequence)
add_subdirectory(Recipe)
