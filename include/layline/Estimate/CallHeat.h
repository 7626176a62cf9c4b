//===- CallHeat.h - Which calls are hot, before inlining --------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_ESTIMATE_CALLHEAT_H
#define LAYLINE_ESTIMATE_CALLHEAT_H

#include "llvm/ADT/STLFunctionalExtras.h"

namespace llvm {
class BasicBlock;
class BranchInst;
class CallBase;
class Function;
} // namespace llvm

namespace layline {

class FunctionFacts;

/// Iterations of a loop: about the median in the training programs.
inline constexpr double TypicalTrips = 6;

/// How often a call runs, for each call of the function that it was written in.
enum class CallHeat { Rare, Usual, Hot };

/// Notes the heat of each call in \p F that could be inlined, as metadata.
/// \p Predict gives the probability that a branch's condition is true, and is
/// asked only about branches that lead to such a call.
void noteCallHeat(llvm::Function &F, const FunctionFacts &Facts,
                  llvm::function_ref<double(const llvm::BranchInst &)> Predict);

void noteCallHeat(llvm::BasicBlock &BB, CallHeat Heat);

CallHeat callHeat(const llvm::CallBase &Call);

} // namespace layline

#endif // LAYLINE_ESTIMATE_CALLHEAT_H
