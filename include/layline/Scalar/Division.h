//===- Division.h - Division by constants -----------------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_SCALAR_DIVISION_H
#define LAYLINE_SCALAR_DIVISION_H

#include "llvm/IR/Instruction.h"

namespace llvm {
class IRBuilderBase;
class TargetMachine;
} // namespace llvm

namespace layline {

/// Builds \p Dividend divided by \p Divisor, or the remainder, from products of
/// half-width numbers. The width is even, and \p Divisor is not 0, 1 or, if
/// signed, -1. \p Dividend is not undef. \p HasWideRegisters says that one
/// register holds it.
llvm::Value *buildDivision(llvm::IRBuilderBase &Builder,
                           llvm::Instruction::BinaryOps Opcode,
                           llvm::Value *Dividend, const llvm::APInt &Divisor,
                           bool HasWideRegisters);

/// Replaces the 64-bit divisions by constants in \p F for which the target
/// would call its library or divide. For testing, \p Always does so at every
/// even width and on every target.
bool expandDivisions(llvm::Function &F, const llvm::TargetMachine &TM,
                     bool Always);

} // namespace layline

#endif // LAYLINE_SCALAR_DIVISION_H
