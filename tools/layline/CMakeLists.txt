layline_add_executable(layline-tool
  Audit.cpp
  Bitcode.cpp
  Compiler.cpp
  Cost.cpp
  Counts.cpp
  Finals.cpp
  InputFiles.cpp
  Inputs.cpp
  Instrument.cpp
  Interrupt.cpp
  Invocation.cpp
  Listing.cpp
  OutputFile.cpp
  Program.cpp
  Report.cpp
  SavedRecipe.cpp
  Scratch.cpp
  Subprocess.cpp
  Tune.cpp
  Tuner.cpp
  Workload.cpp
  layline.cpp
  LINK LaylineRecipe)
# A target named layline would clash with the plugin's where case is ignored.
set_target_properties(layline-tool PROPERTIES OUTPUT_NAME layline)
add_dependencies(layline-tool Layline)

file(RELATIVE_PATH installed_plugin_dir
  ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
file(RELATIVE_PATH installed_config_dir
  ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/layline)
target_compile_definitions(layline-tool PRIVATE
  LAYLINE_VERSION="${PROJECT_VERSION}"
  LAYLINE_PLUGIN_NAME="$<TARGET_FILE_NAME:Layline>"
  LAYLINE_PLUGIN_DIR="${installed_plugin_dir}"
  LAYLINE_CONFIG_DIR="${installed_config_dir}"
  LAYLINE_LLVM_BIN_DIR="${LLVM_TOOLS_BINARY_DIR}")
install(TARGETS layline-tool)
