//===- TailCalls.h - Conditional tail calls by probability ------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_CODEGEN_TAILCALLS_H
#define LAYLINE_CODEGEN_TAILCALLS_H

namespace llvm {
class MachineFunction;
} // namespace llvm

namespace layline {

/// Where both ways of a branch are tail calls, makes the likelier one the
/// branch itself. Must run before branch folding, which would pick whichever is
/// not next in the function. Returns true if \p MF changed.
bool foldLikelierTailCalls(llvm::MachineFunction &MF);

} // namespace layline

#endif // LAYLINE_CODEGEN_TAILCALLS_H
