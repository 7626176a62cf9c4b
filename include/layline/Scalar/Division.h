//===- Division.h - Division by constants -----------------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_SCALAR_DIVISION_H
#define LAYLINE_SCALAR_DIVISION_H

namespace llvm {
class Function;
class TargetMachine;
} // namespace llvm

namespace layline {

/// Replaces the 64-bit divisions by constants in \p F for which the target
/// would call its library or divide. For testing, \p Always does so at every
/// even width and on every target.
bool expandDivisions(llvm::Function &F, const llvm::TargetMachine &TM,
                     bool Always);

} // namespace layline

#endif // LAYLINE_SCALAR_DIVISION_H
