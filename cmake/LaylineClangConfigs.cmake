# The files for clang --config, which every other way of turning Layline on uses.

# layline_add_clang_configs(NAME DESTINATION PLUGIN_DIR BIN_DESTINATION CONFIG_DIR
#                           [PKGCONFIG])
#
# Makes the target NAME, which writes them to DESTINATION, and the compilers that
# use them to BIN_DESTINATION. Those find the config files by the relative path
# CONFIG_DIR, and these the plugin by PLUGIN_DIR, so that the whole tree can move.
# PKGCONFIG also fills in the templates of pkg-config files in DESTINATION.
function(layline_add_clang_configs name destination plugin_dir bin config_dir)
  set(script ${PROJECT_SOURCE_DIR}/cmake/WriteClangConfigs.cmake)
  set(templates layline.cfg.in layline-lto.cfg.in compiler.in)
  list(TRANSFORM templates PREPEND ${PROJECT_SOURCE_DIR}/cmake/package/)
  set(outputs ${destination}/layline.cfg ${destination}/layline-lto.cfg
    ${bin}/layline-cc ${bin}/layline-c++)
  set(more "")
  if(ARGN STREQUAL PKGCONFIG)
    set(more -DPKGCONFIG_TEMPLATES=${destination})
    foreach(file layline.pc layline-lto.pc)
      list(APPEND outputs ${destination}/${file})
      list(APPEND templates ${destination}/${file}.in)
    endforeach()
  endif()
  add_custom_command(OUTPUT ${outputs}
    COMMAND ${CMAKE_COMMAND} -DPLUGIN=$<TARGET_FILE:Layline>
      -DPLUGIN_FROM_CONFIG=${plugin_dir}/$<TARGET_FILE_NAME:Layline>
      -DLLVM_MAJOR=${LAYLINE_LLVM_MAJOR} -DDESTINATION=${destination}
      -DCOMPILERS_DESTINATION=${bin} -DCONFIG_FROM_BIN=${config_dir} ${more}
      -P ${script}
    DEPENDS Layline ${script} ${templates}
    VERBATIM)
  add_custom_target(${name} ALL DEPENDS ${outputs})
endfunction()
