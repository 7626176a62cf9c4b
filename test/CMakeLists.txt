find_program(LAYLINE_LIT NAMES lit llvm-lit HINTS ${LLVM_TOOLS_BINARY_DIR})
if(NOT LAYLINE_LIT)
  message(STATUS "lit was not found: the lit tests are left out")
  return()
endif()

configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
add_test(NAME lit COMMAND ${LAYLINE_LIT} -sv --no-progress-bar
  ${CMAKE_CURRENT_BINARY_DIR})
