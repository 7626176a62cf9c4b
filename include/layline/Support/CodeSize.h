//===- CodeSize.h - The machine code that IR becomes ------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_SUPPORT_CODESIZE_H
#define LAYLINE_SUPPORT_CODESIZE_H

namespace llvm {
class BasicBlock;
class Function;
class Instruction;
} // namespace llvm

namespace layline {

/// Returns true for a call that is no intrinsic.
bool isRealCall(const llvm::Instruction &I);

/// These return a rough count of machine instructions, for any target.
/// \{
unsigned codeSize(const llvm::Instruction &I);
unsigned codeSize(const llvm::BasicBlock &BB);
unsigned codeSize(const llvm::Function &F);
/// \}

} // namespace layline

#endif // LAYLINE_SUPPORT_CODESIZE_H
