# Clang's own CMake package would want all of its static libraries installed.
find_library(LAYLINE_CLANG_LIBRARY clang-cpp
  PATHS ${LLVM_LIBRARY_DIRS} NO_DEFAULT_PATH)
find_path(LAYLINE_CLANG_HEADERS clang/Tooling/Tooling.h
  PATHS ${LLVM_INCLUDE_DIRS} NO_DEFAULT_PATH)
if(NOT LAYLINE_CLANG_LIBRARY OR NOT LAYLINE_CLANG_HEADERS)
  message(FATAL_ERROR "The layline command needs Clang's library and headers.\n"
    "Install libclang-cpp${LAYLINE_LLVM_MAJOR}-dev and "
    "libclang-${LAYLINE_LLVM_MAJOR}-dev, or pass -DLAYLINE_BUILD_COMMAND=OFF.")
endif()

layline_add_executable(layline-tool
  Advisor.cpp
  Audit.cpp
  Bitcode.cpp
  Check.cpp
  Compiler.cpp
  Cost.cpp
  Counts.cpp
  Finals.cpp
  Hintable.cpp
  InputFiles.cpp
  Inputs.cpp
  Instrument.cpp
  Interrupt.cpp
  Invocation.cpp
  Listing.cpp
  Manual.cpp
  OutputFile.cpp
  Program.cpp
  Report.cpp
  SavedRecipe.cpp
  Scratch.cpp
  Selection.cpp
  Subprocess.cpp
  Tune.cpp
  Tuner.cpp
  Unit.cpp
  Workload.cpp
  layline.cpp
  LINK LaylineRecipe ${LAYLINE_CLANG_LIBRARY})
# A target named layline would clash with the plugin's where case is ignored.
set_target_properties(layline-tool PROPERTIES OUTPUT_NAME layline)
add_dependencies(layline-tool Layline LaylineClangConfigs)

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

if(NOT CMAKE_CROSSCOMPILING)
  add_custom_command(OUTPUT layline.1 layline.bash
    COMMAND layline-tool manual > layline.1
    COMMAND layline-tool manual --as=bash > layline.bash
    DEPENDS layline-tool)
  add_custom_target(LaylineManual ALL DEPENDS layline.1 layline.bash)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/layline.1
    DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/layline.bash RENAME layline
    DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
endif()
