//===- Reasons.h - Why an instruction was left ------------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// `layline audit` finds waste in machine code, long after a transform has
// decided to leave it. The reason gets there as metadata on the instruction.
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_SUPPORT_REASONS_H
#define LAYLINE_SUPPORT_REASONS_H

#include "llvm/ADT/Twine.h"

namespace llvm {
class Instruction;
class Module;
} // namespace llvm

namespace layline {

void askForReasons(llvm::Module &M);
bool wantsReasons(const llvm::Module &M);

/// Does nothing unless the module of \p I wants reasons.
void setWhyLeft(llvm::Instruction &I, const llvm::Twine &Reason);

/// Returns an empty text if \p I has no reason.
llvm::StringRef whyLeft(const llvm::Instruction &I);

} // namespace layline

#endif // LAYLINE_SUPPORT_REASONS_H
