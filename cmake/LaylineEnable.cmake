# layline_enable(TARGET [LTO] [LIST FILE] [OPTIONS -layline-...])
#
# Compiles TARGET's C and C++ with Layline, or that of the targets which use it if
# it is an interface library. docs/integration.md is the manual.
# The includer sets the global properties LAYLINE_CONFIG_DIR and
# LAYLINE_LLVM_MAJOR.

cmake_policy(PUSH)
cmake_policy(VERSION 4.4)

function(_layline_check_compilers target)
  get_property(major GLOBAL PROPERTY LAYLINE_LLVM_MAJOR)
  foreach(lang C CXX)
    set(found "${CMAKE_${lang}_COMPILER_ID} ${CMAKE_${lang}_COMPILER_VERSION}")
    if(CMAKE_${lang}_COMPILER_LOADED AND NOT found MATCHES "^Clang ${major}\\.")
      message(FATAL_ERROR
        "layline_enable(${target}) needs Clang ${major}, but the ${lang} "
        "compiler is ${found}. Configure a new build folder with "
        "-DCMAKE_C_COMPILER=clang-${major} "
        "-DCMAKE_CXX_COMPILER=clang++-${major}.")
    endif()
  endforeach()
endfunction()

# ccache notices a change of FILE only when the flag and FILE are two words.
function(_layline_compile_with target condition file)
  set(option "$<$<AND:$<COMPILE_LANGUAGE:C,CXX>,${condition}>:SHELL:--config \"${file}\">")
  get_property(type TARGET ${target} PROPERTY TYPE)
  if(type STREQUAL INTERFACE_LIBRARY)
    target_compile_options(${target} INTERFACE "$<BUILD_INTERFACE:${option}>")
  else()
    target_compile_options(${target} PRIVATE "${option}")
  endif()
endfunction()

# Sets RESULT to whether TARGET is compiled for LTO in the build type CONFIG.
function(_layline_uses_lto result target config)
  string(TOUPPER "_${config}" suffix)
  get_property(lto TARGET ${target} PROPERTY INTERPROCEDURAL_OPTIMIZATION${suffix})
  if("${lto}" STREQUAL "")
    get_property(lto TARGET ${target} PROPERTY INTERPROCEDURAL_OPTIMIZATION)
  endif()
  get_property(flags TARGET ${target} PROPERTY COMPILE_OPTIONS)
  get_property(more TARGET ${target} PROPERTY INTERFACE_COMPILE_OPTIONS)
  list(APPEND flags "${more}")
  get_property(directory TARGET ${target} PROPERTY SOURCE_DIR)
  foreach(name C_FLAGS CXX_FLAGS C_FLAGS${suffix} CXX_FLAGS${suffix})
    get_directory_property(more DIRECTORY "${directory}" DEFINITION CMAKE_${name})
    list(APPEND flags "${more}")
  endforeach()
  if(flags MATCHES "-flto")
    set(lto TRUE)
  endif()
  set(${result} "${lto}" PARENT_SCOPE)
endfunction()

function(_layline_add_flags target always_lto)
  set(lto_configs "")
  foreach(config IN LISTS CMAKE_CONFIGURATION_TYPES ITEMS "${CMAKE_BUILD_TYPE}")
    _layline_uses_lto(lto ${target} "${config}")
    if(lto OR always_lto)
      string(APPEND lto_configs ",$<CONFIG:${config}>")
    endif()
  endforeach()
  get_property(type TARGET ${target} PROPERTY TYPE)
  if(type STREQUAL INTERFACE_LIBRARY)
    # These are evaluated for each target that uses it.
    foreach(suffix "" "_$<UPPER_CASE:$<CONFIG>>")
      string(APPEND lto_configs
        ",$<BOOL:$<TARGET_PROPERTY:INTERPROCEDURAL_OPTIMIZATION${suffix}>>")
    endforeach()
  endif()
  set(with_lto "$<OR:0${lto_configs}>")

  get_property(dir GLOBAL PROPERTY LAYLINE_CONFIG_DIR)
  _layline_compile_with(${target} "$<NOT:${with_lto}>" "${dir}/layline.cfg")
  _layline_compile_with(${target} "${with_lto}" "${dir}/layline-lto.cfg")

  # An archive's bitcode becomes code in the link of whatever uses it.
  set(scope PRIVATE)
  if(type MATCHES "^(STATIC|OBJECT|INTERFACE)_LIBRARY$")
    set(scope INTERFACE)
  endif()
  target_link_options(${target} ${scope}
    "$<BUILD_INTERFACE:$<${with_lto}:--config=${dir}/layline-lto.cfg>>")
endfunction()

# The options go in a config file of the target's own. It holds the list's hash,
# which is how the build tool and ccache learn that the list has changed.
function(_layline_add_options target list options)
  set(file "${CMAKE_CURRENT_BINARY_DIR}/${target}.layline.cfg")
  set(text "-Xclang \"-fdepfile-entry=${file}\"\n")
  if(list)
    cmake_path(ABSOLUTE_PATH list)
    if(NOT EXISTS "${list}")
      message(FATAL_ERROR "layline_enable(${target}): there is no file ${list}")
    endif()
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${list}")
    file(SHA256 "${list}" hash)
    string(APPEND text "# List: ${hash}\n")
    list(APPEND options "-layline-list=${list}")
  endif()
  foreach(option IN LISTS options)
    string(APPEND text "-Xclang -mllvm -Xclang \"${option}\"\n")
  endforeach()
  file(CONFIGURE OUTPUT "${file}" CONTENT "@text@" @ONLY)
  _layline_compile_with(${target} 1 "${file}")
endfunction()

function(layline_enable target)
  cmake_parse_arguments(PARSE_ARGV 1 arg LTO LIST OPTIONS)
  if(NOT TARGET ${target} OR arg_UNPARSED_ARGUMENTS OR arg_KEYWORDS_MISSING_VALUES)
    list(JOIN ARGV " " given)
    message(FATAL_ERROR "layline_enable(${given}): expected an existing target, "
      "then [LTO] [LIST FILE] [OPTIONS -layline-...]")
  endif()
  get_property(real TARGET ${target} PROPERTY ALIASED_TARGET)
  if(real)
    set(target ${real})
  endif()
  get_property(imported TARGET ${target} PROPERTY IMPORTED)
  if(imported)
    message(FATAL_ERROR
      "layline_enable(${target}): it is imported, so this project does not compile it")
  endif()
  _layline_check_compilers(${target})
  if(arg_LIST OR arg_OPTIONS)
    _layline_add_options(${target} "${arg_LIST}" "${arg_OPTIONS}")
  endif()
  # Under FetchContent the plugin is part of this build.
  if(TARGET LaylineClangConfigs)
    add_dependencies(${target} LaylineClangConfigs)
  endif()
  # The project may turn LTO on after this call.
  cmake_language(EVAL CODE "cmake_language(DEFER DIRECTORY [[${CMAKE_SOURCE_DIR}]]
    CALL _layline_add_flags [[${target}]] ${arg_LTO})")
endfunction()

cmake_policy(POP)
