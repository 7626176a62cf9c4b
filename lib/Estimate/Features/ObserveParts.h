//===- ObserveParts.h - Features of a test or a successor -------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_LIB_ESTIMATE_FEATURES_OBSERVEPARTS_H
#define LAYLINE_LIB_ESTIMATE_FEATURES_OBSERVEPARTS_H

#include "layline/Estimate/Features/Condition.h"
#include "layline/Estimate/Features/Contents.h"

namespace layline {

ConstantKind constantKind(int64_t Number, bool MayBeCharacter);

Origin originOf(const llvm::Value &V, const llvm::LoopInfo &Loops);

/// Returns the trip count if \p T compares a counter with a constant, or 0.
uint64_t tripCount(const Test &T, const llvm::LoopInfo &Loops);

TestFeatures observeTest(const Test &T, const llvm::BasicBlock &BB,
                         const llvm::LoopInfo &Loops, ModuleFacts &Module);

/// Observes the edge to \p To, on side \p Taken of a branch whose first test is
/// \p T. \p Other is the successor on the other side, if there is one.
SuccessorFeatures observeSuccessor(const llvm::BasicBlock &From,
                                   const llvm::BasicBlock &To,
                                   const llvm::BasicBlock *Other, const Test &T,
                                   Side Taken, const FunctionFacts &Facts,
                                   const Contents &Body, ModuleFacts &Module);

} // namespace layline

#endif // LAYLINE_LIB_ESTIMATE_FEATURES_OBSERVEPARTS_H
