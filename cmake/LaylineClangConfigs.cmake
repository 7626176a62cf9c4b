# The files for clang --config, which every other way of turning Layline on uses.

# Makes the target NAME, which writes them to DESTINATION. They find the plugin
# by the relative path PLUGIN_DIR, so that the whole tree can move.
function(layline_add_clang_configs name destination plugin_dir)
  set(script ${PROJECT_SOURCE_DIR}/cmake/WriteClangConfigs.cmake)
  set(files layline.cfg layline-lto.cfg)
  list(TRANSFORM files PREPEND ${destination}/ OUTPUT_VARIABLE outputs)
  list(TRANSFORM files REPLACE ".+" ${PROJECT_SOURCE_DIR}/cmake/package/\\0.in
    OUTPUT_VARIABLE templates)
  add_custom_command(OUTPUT ${outputs}
    COMMAND ${CMAKE_COMMAND} -DPLUGIN=$<TARGET_FILE:Layline>
      -DPLUGIN_FROM_CONFIG=${plugin_dir}/$<TARGET_FILE_NAME:Layline>
      -DLLVM_MAJOR=${LAYLINE_LLVM_MAJOR} -DDESTINATION=${destination}
      -P ${script}
    DEPENDS Layline ${script} ${templates}
    VERBATIM)
  add_custom_target(${name} ALL DEPENDS ${outputs})
endfunction()
