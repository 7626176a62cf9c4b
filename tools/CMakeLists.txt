add_subdirectory(layline)
