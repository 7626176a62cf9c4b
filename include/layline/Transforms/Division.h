//===- Division.h - Division by constants -----------------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_TRANSFORMS_DIVISION_H
#define LAYLINE_TRANSFORMS_DIVISION_H

#include "llvm/ADT/STLFunctionalExtras.h"

namespace llvm {
class Function;
class Module;
class TargetMachine;
} // namespace llvm

namespace layline {

/// Replaces 64-bit divisions by constants for which the target would call its
/// library, in the functions that \p Wanted accepts. For testing, \p Always
/// does so at every even width, on every target, however rare they are.
bool expandDivisions(llvm::Module &M, const llvm::TargetMachine &TM,
                     llvm::function_ref<bool(const llvm::Function &)> Wanted,
                     bool Always);

} // namespace layline

#endif // LAYLINE_TRANSFORMS_DIVISION_H
