# A script that writes the files which hold the plugin's hash, once that is built.
# It takes PLUGIN, PLUGIN_FROM_CONFIG, LLVM_MAJOR and DESTINATION, and for the
# compilers and the pkg-config files also the variables that they are named by.

file(SHA256 ${PLUGIN} PLUGIN_HASH)
string(SUBSTRING ${PLUGIN_HASH} 0 16 short_hash)
set(CACHE_KEY -Wl,-mllvm,-cfg-func-name=layline-${short_hash})
set(INCLUDE "@")

function(write template file)
  configure_file(${CMAKE_CURRENT_LIST_DIR}/package/${template}.in ${file}
    @ONLY ${ARGN})
  # Make would otherwise run this again in every build.
  file(TOUCH ${file})
endfunction()

foreach(name layline.cfg layline-lto.cfg)
  write(${name} ${DESTINATION}/${name})
endforeach()

if(COMPILERS_DESTINATION)
  set(executable FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE
    GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
  set(COMPILER clang-${LLVM_MAJOR})
  write(compiler ${COMPILERS_DESTINATION}/layline-cc ${executable})
  set(COMPILER "clang-${LLVM_MAJOR} --driver-mode=g++")
  write(compiler ${COMPILERS_DESTINATION}/layline-c++ ${executable})
endif()

if(PKGCONFIG_TEMPLATES)
  foreach(name layline.pc layline-lto.pc)
    configure_file(${PKGCONFIG_TEMPLATES}/${name}.in ${DESTINATION}/${name} @ONLY)
    file(TOUCH ${DESTINATION}/${name})
  endforeach()
endif()
