add_subdirectory(Layout)
add_subdirectory(Estimate)
add_subdirectory(CodeGen)
add_subdirectory(Plugin)
