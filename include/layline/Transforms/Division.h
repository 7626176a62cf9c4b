//===- Division.h - Division by constants -----------------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A 32-bit target calls its library for most 64-bit divisions. By a constant, a
// few multiplications do the same in half the time:
//
//   %q = udiv i64 %x, 7    ==>     if %x fits in 32 bits
//                                    %q = a 32-bit division, which LLVM expands
//                                  else
//                                    %q = the high half of %x * (2^64 / 7)
//
// That takes several times the bytes. So divisions in loops are expanded, rare
// ones are not, and those in between are while a budget lasts.
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_TRANSFORMS_DIVISION_H
#define LAYLINE_TRANSFORMS_DIVISION_H

#include "llvm/ADT/STLFunctionalExtras.h"

namespace llvm {
class Function;
class Module;
} // namespace llvm

namespace layline {

/// Replaces 64-bit divisions by constants for which the target would call its
/// library, in the functions that \p Wanted accepts. For testing, \p Always
/// does so at every even width, on every target, however rare they are.
bool expandDivisions(llvm::Module &M,
                     llvm::function_ref<bool(const llvm::Function &)> Wanted,
                     bool Always);

} // namespace layline

#endif // LAYLINE_TRANSFORMS_DIVISION_H
