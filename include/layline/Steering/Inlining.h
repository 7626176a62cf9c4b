//===- Inlining.h - Inline the hot calls that LLVM left ---------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// LLVM's inliner has one threshold for all calls, as it does not know which of
// them run. This pass comes after it, and inlines larger callees at the calls
// that the estimate finds hot:
//
//   while (more())                 while (more())
//     if (!parse())       ==>        if (!<the body of parse>)
//       complain();                    complain();
//
// To come second makes a wrong guess cheap. A raised threshold in LLVM's own
// inliner can make a caller too large to be inlined in its turn, and a lowered
// one can leave a call in a loop that would have been vectorised. Here, all
// that LLVM inlines is inlined already. The calls that a copy brings along are
// not considered, and growth has a budget, so nothing compounds.
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_STEERING_INLINING_H
#define LAYLINE_STEERING_INLINING_H

#include "layline/Estimate/Branches/Estimator.h"
#include "llvm/IR/PassManager.h"

namespace layline {

/// Inlines the calls that pay best, in the functions of \p M that \p Wanted
/// accepts.
llvm::PreservedAnalyses
inlineHotCalls(llvm::Module &M, llvm::ModuleAnalysisManager &MAM,
               llvm::function_ref<bool(const llvm::Function &)> Wanted,
               EstimatorChoice KindOf);

} // namespace layline

#endif // LAYLINE_STEERING_INLINING_H
