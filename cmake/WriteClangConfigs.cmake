# A script that writes the files for clang --config once the plugin is built.
# It takes PLUGIN, PLUGIN_FROM_CONFIG, LLVM_MAJOR and DESTINATION.

file(SHA256 ${PLUGIN} PLUGIN_HASH)
set(INCLUDE "@")
foreach(name layline.cfg layline-lto.cfg)
  configure_file(${CMAKE_CURRENT_LIST_DIR}/package/${name}.in
    ${DESTINATION}/${name} @ONLY)
  # Make would otherwise run this again in every build.
  file(TOUCH ${DESTINATION}/${name})
endforeach()
