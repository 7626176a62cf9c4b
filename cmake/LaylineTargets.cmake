# How Layline's libraries, programs and unit tests are built.

# Installed programs get a path to LLVM's library only where the loader needs
# one. On Debian it would hide their dependency from dpkg-shlibdeps.
if(TARGET LLVM)
  get_target_property(llvm_library LLVM LOCATION)
  file(REAL_PATH ${llvm_library} llvm_library)
  cmake_path(GET llvm_library PARENT_PATH llvm_library_dir)
  if(NOT llvm_library_dir IN_LIST CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES)
    set(CMAKE_INSTALL_RPATH ${llvm_library_dir})
  endif()
endif()

# Gives a target the language, warnings and headers that all of Layline uses.
function(layline_configure_target name)
  set_target_properties(${name} PROPERTIES
    CXX_EXTENSIONS OFF
    CXX_SCAN_FOR_MODULES OFF
    CXX_VISIBILITY_PRESET hidden
    VISIBILITY_INLINES_HIDDEN ON
    POSITION_INDEPENDENT_CODE ON
    ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  # The solver's headers stay C++17, so that LLVM's own code can include them.
  target_compile_features(${name} PRIVATE cxx_std_23 INTERFACE cxx_std_17)
  # Fused multiply-adds would make estimates depend on the host.
  target_compile_options(${name} PRIVATE
    -Wall -Wextra -fno-exceptions -ffp-contract=off)
  target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR}/include)
  target_link_libraries(${name} PUBLIC LaylineLLVMHeaders)
  if(LAYLINE_SANITIZE)
    target_compile_options(${name} PRIVATE
      -fsanitize=${LAYLINE_SANITIZE} -fno-sanitize-recover=all -UNDEBUG)
    target_link_options(${name} PRIVATE -fsanitize=${LAYLINE_SANITIZE})
  endif()
endfunction()

# Lets a plugin load into an LLVM that lacks some of its symbols, so that it can
# say which LLVM it needs. Only gold can do this; without it the host names a
# missing symbol.
function(layline_weaken_host_symbols name)
  include(CheckLinkerFlag)
  set(flags -fuse-ld=gold LINKER:--weak-unresolved-symbols)
  check_linker_flag(CXX "${flags}" LAYLINE_HAVE_GOLD)
  if(LAYLINE_HAVE_GOLD)
    target_link_options(${name} PRIVATE ${flags})
  endif()
endfunction()

# To parse LLVM's headers is most of the work of a build. A missing include shows
# only with -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON.
file(CONFIGURE OUTPUT Precompiled.cpp CONTENT "")
add_library(LaylinePrecompiled OBJECT ${PROJECT_BINARY_DIR}/Precompiled.cpp)
layline_configure_target(LaylinePrecompiled)
target_precompile_headers(LaylinePrecompiled PRIVATE
  <llvm/ADT/Statistic.h>
  <llvm/Analysis/LoopInfo.h>
  <llvm/Analysis/OptimizationRemarkEmitter.h>
  <llvm/Analysis/ValueTracking.h>
  <llvm/CodeGen/MachineFunction.h>
  <llvm/CodeGen/TargetInstrInfo.h>
  <llvm/IR/DebugInfoMetadata.h>
  <llvm/IR/IRBuilder.h>
  <llvm/IR/IntrinsicInst.h>
  <llvm/IR/Module.h>
  <llvm/IR/PatternMatch.h>
  <llvm/Support/CommandLine.h>
  <llvm/Support/FormatVariadic.h>
  <llvm/Support/JSON.h>
  <llvm/Support/VirtualFileSystem.h>
  <llvm/Target/TargetMachine.h>)

function(layline_use_precompiled_headers name)
  # They are compiled with -fPIC, where a program would get -fPIE.
  set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE OFF)
  target_compile_options(${name} PRIVATE -fPIC)
  target_precompile_headers(${name} REUSE_FROM LaylinePrecompiled)
endfunction()

# layline_add_library(NAME SOURCE... [LINK LIBRARY...])
function(layline_add_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" LINK)
  add_library(${name} STATIC ${arg_UNPARSED_ARGUMENTS})
  layline_configure_target(${name})
  target_link_libraries(${name} PUBLIC ${arg_LINK})
  # The solver needs few of those headers.
  if(NOT name STREQUAL LaylineLayout)
    layline_use_precompiled_headers(${name})
  endif()
endfunction()

# Lets a target include a text file, as a string literal, by the name `output`.
function(layline_embed_text name file output)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  file(READ ${file} text)
  file(CONFIGURE OUTPUT ${output} CONTENT "R\"text(${text})text\"\n" @ONLY)
  target_include_directories(${name} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endfunction()

# The same for a binary file, as a list of bytes.
function(layline_embed_bytes name file output)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  file(READ ${file} bytes HEX)
  string(REGEX REPLACE ".." "0x\\0," bytes "${bytes}")
  file(CONFIGURE OUTPUT ${output} CONTENT "${bytes}\n")
  target_include_directories(${name} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endfunction()

# layline_add_executable(NAME SOURCE... [LINK LIBRARY...])
function(layline_add_executable name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" LINK)
  add_executable(${name} ${arg_UNPARSED_ARGUMENTS})
  layline_configure_target(${name})
  layline_use_precompiled_headers(${name})
  target_link_libraries(${name} PRIVATE ${arg_LINK} LLVM)
endfunction()

# layline_add_unittest(NAME SOURCE... [LINK LIBRARY...])
function(layline_add_unittest name)
  layline_add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE GTest::gtest_main GTest::gmock)
  add_dependencies(LaylineUnitTests ${name})
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES LABELS unit)
endfunction()
