# Finds LLVM 22, even where the default LLVM is another version, and wraps it in
# the target LaylineLLVMHeaders.

set(LAYLINE_LLVM_MAJOR 22)

if(NOT LLVM_DIR)
  find_program(LAYLINE_LLVM_CONFIG
    NAMES llvm-config-${LAYLINE_LLVM_MAJOR} llvm-config)
  if(LAYLINE_LLVM_CONFIG)
    execute_process(COMMAND ${LAYLINE_LLVM_CONFIG} --cmakedir
      OUTPUT_VARIABLE llvm_hint OUTPUT_STRIP_TRAILING_WHITESPACE)
  endif()
endif()

# No version is asked for: find_package would pass over a wrong LLVM_DIR in
# silence and take another.
find_package(LLVM CONFIG QUIET HINTS ${llvm_hint})
if(NOT LLVM_FOUND OR NOT LLVM_VERSION_MAJOR EQUAL LAYLINE_LLVM_MAJOR)
  set(found "none")
  if(LLVM_FOUND)
    set(found "LLVM ${LLVM_PACKAGE_VERSION} in ${LLVM_DIR}")
  endif()
  # Search afresh once the user has installed the right one.
  unset(LLVM_DIR CACHE)
  unset(LAYLINE_LLVM_CONFIG CACHE)
  message(FATAL_ERROR
    "Layline needs LLVM ${LAYLINE_LLVM_MAJOR}, but found ${found}.\n"
    "Install llvm-${LAYLINE_LLVM_MAJOR}-dev, or "
    "pass -DLLVM_DIR=PREFIX/lib/cmake/llvm.")
endif()
message(STATUS "Layline uses LLVM ${LLVM_PACKAGE_VERSION} in ${LLVM_DIR}")

# Headers only: the plugin takes LLVM's code from the program that loads it.
add_library(LaylineLLVMHeaders INTERFACE IMPORTED)
separate_arguments(llvm_definitions NATIVE_COMMAND "${LLVM_DEFINITIONS}")
target_include_directories(LaylineLLVMHeaders SYSTEM
  INTERFACE ${LLVM_INCLUDE_DIRS})
target_compile_options(LaylineLLVMHeaders INTERFACE ${llvm_definitions}
  $<$<NOT:$<BOOL:${LLVM_ENABLE_RTTI}>>:-fno-rtti>)
