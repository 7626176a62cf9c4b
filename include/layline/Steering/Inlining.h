//===- Inlining.h - Spend a budget of code on hot calls ---------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// LLVM's inliner has one threshold for all calls, as it does not know which of
// them run. This pass comes after it, and inlines larger callees, or only their
// early exits, at the calls that the estimate finds hot:
//
//   while (more())                 while (more())
//     if (!parse())       ==>        if (!<the body of parse>)
//       complain();                    complain();
//
// The value of a call is its heat, times the instructions that inlining saves
// on each run, over those that it adds to the code. That is the share of the
// program's work that is saved for each share that it grows. Calls are taken by
// value, until the budget is spent or the value is too low, so a file with
// nothing hot in it does not grow.
//
// To come second makes a wrong guess cheap. A raised threshold in LLVM's own
// inliner can make a caller too large to be inlined in its turn, and a lowered
// one can leave a call in a loop that would have been vectorised. Here, LLVM
// has inlined as it would alone, but for what RareCallAdvisor.h describes.
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_STEERING_INLINING_H
#define LAYLINE_STEERING_INLINING_H

#include "layline/Steering/Growth.h"

namespace layline {

/// Inlines the calls in \p M that pay best.
llvm::PreservedAnalyses inlineHotCalls(llvm::Module &M,
                                       llvm::ModuleAnalysisManager &MAM,
                                       const GrowthChoices &Choices);

/// Raises LLVM's threshold at the hottest calls from \p M to other files, for a
/// ThinLTO back end in which inlineHotCalls cannot see their callees.
llvm::PreservedAnalyses markHotImports(llvm::Module &M,
                                       llvm::ModuleAnalysisManager &MAM,
                                       const GrowthChoices &Choices);

} // namespace layline

#endif // LAYLINE_STEERING_INLINING_H
