//===- TailCalls.h - Conditional tail calls by probability ------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// x86 can make one of two tail calls with the conditional jump itself. LLVM's
// branch folding picks whichever is not next in the function, likely or not:
//
//   je rare                        jne likely
//   jmp likely             ==>     jmp rare
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_CODEGEN_TAILCALLS_H
#define LAYLINE_CODEGEN_TAILCALLS_H

namespace llvm {
class MachineFunction;
} // namespace llvm

namespace layline {

/// Where both successors of a branch are tail calls, makes the likelier one the
/// branch itself. Must run before branch folding. Returns true if \p MF
/// changed.
bool foldLikelierTailCalls(llvm::MachineFunction &MF);

} // namespace layline

#endif // LAYLINE_CODEGEN_TAILCALLS_H
