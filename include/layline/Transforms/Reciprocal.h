//===- Reciprocal.h - Divide by multiplying ---------------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_TRANSFORMS_RECIPROCAL_H
#define LAYLINE_TRANSFORMS_RECIPROCAL_H

#include "llvm/ADT/APInt.h"
#include "llvm/IR/Instruction.h"

namespace llvm {
class IRBuilderBase;
} // namespace llvm

namespace layline {

inline bool isSignedDivision(unsigned Opcode) {
  return Opcode == llvm::Instruction::SDiv || Opcode == llvm::Instruction::SRem;
}

inline bool fitsInHalf(const llvm::APInt &Divisor, bool Signed) {
  unsigned Half = Divisor.getBitWidth() / 2;
  return Signed ? Divisor.isSignedIntN(Half) : Divisor.isIntN(Half);
}

/// Builds \p Dividend divided by \p Divisor, or the remainder, from products of
/// half-width numbers. The width is even, and \p Divisor is not 0, 1 or, if
/// signed, -1. \p Dividend is not undef.
llvm::Value *buildDivision(llvm::IRBuilderBase &Builder,
                           llvm::Instruction::BinaryOps Opcode,
                           llvm::Value *Dividend, const llvm::APInt &Divisor);

/// The same for an unsigned division, from one product of numbers that are
/// twice as wide. \p Divisor is no power of two.
llvm::Value *buildWideDivision(llvm::IRBuilderBase &Builder,
                               llvm::Instruction::BinaryOps Opcode,
                               llvm::Value *Dividend,
                               const llvm::APInt &Divisor);

} // namespace layline

#endif // LAYLINE_TRANSFORMS_RECIPROCAL_H
