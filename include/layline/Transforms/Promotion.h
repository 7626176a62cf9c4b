//===- Promotion.h - Keep memory in registers in loops ----------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// LICM keeps a location in a register only if it may store to it after the loop
// in any case. This pass also takes stores that a branch guards, and loops with
// rare calls, by remembering whether there was a store:
//
//   for (...)                      r = Total; stored = 0;
//     if (V[I] > 7)       ==>      for (...)
//       Total += V[I];               if (V[I] > 7)
//                                      r += V[I], stored |= 1;
//                                  if (stored)
//                                    Total = r;
//
// PromotionSafety.cpp says why that is safe.
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_TRANSFORMS_PROMOTION_H
#define LAYLINE_TRANSFORMS_PROMOTION_H

#include "layline/Estimate/Branches/Estimator.h"
#include "llvm/IR/PassManager.h"

namespace layline {

/// Keeps in registers the locations that the loops of \p M use often and that
/// LICM has had to leave in memory, in the functions that \p Wanted accepts.
llvm::PreservedAnalyses
promoteLocations(llvm::Module &M, llvm::ModuleAnalysisManager &MAM,
                 llvm::function_ref<bool(const llvm::Function &)> Wanted,
                 EstimatorChoice KindOf);

} // namespace layline

#endif // LAYLINE_TRANSFORMS_PROMOTION_H
