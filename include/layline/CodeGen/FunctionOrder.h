//===- FunctionOrder.h - Layout across functions ----------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Functions that call each other often should share pages and cache lines:
//
//   .text: init, parse, fail, lex    ==>    .text:          parse, lex
//                                           .text.startup:  init
//                                           .text.unlikely: fail
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_CODEGEN_FUNCTIONORDER_H
#define LAYLINE_CODEGEN_FUNCTIONORDER_H

namespace llvm {
class Module;
class TargetMachine;
} // namespace llvm

namespace layline {

/// Puts cold and start-up functions in their sections, orders the module's
/// functions by the calls between them, and tells lld about those calls. A
/// module with a real profile is left to LLVM. Returns true if \p M changed.
/// \p TM may be null.
bool orderFunctions(llvm::Module &M, const llvm::TargetMachine *TM);

} // namespace layline

#endif // LAYLINE_CODEGEN_FUNCTIONORDER_H
