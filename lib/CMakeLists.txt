add_subdirectory(Layout)
