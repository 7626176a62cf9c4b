//===- RareCalls.h - Which calls are rare, before inlining ------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_ESTIMATE_RARECALLS_H
#define LAYLINE_ESTIMATE_RARECALLS_H

#include "llvm/ADT/STLFunctionalExtras.h"

namespace llvm {
class BranchInst;
class CallBase;
class Function;
} // namespace llvm

namespace layline {

class FunctionFacts;

/// Iterations of a loop: about the median in the training programs.
inline constexpr double TypicalTrips = 6;

/// Marks the calls in \p F, to functions of its module, that few of its runs
/// make. \p Predict gives the probability that a branch's condition is true,
/// and is asked only about branches that lead to such a call.
void markRareCalls(
    llvm::Function &F, const FunctionFacts &Facts,
    llvm::function_ref<double(const llvm::BranchInst &)> Predict);

bool isRareCall(const llvm::CallBase &Call);

} // namespace layline

#endif // LAYLINE_ESTIMATE_RARECALLS_H
