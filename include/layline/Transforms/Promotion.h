//===- Promotion.h - Keep memory in registers in loops ----------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_TRANSFORMS_PROMOTION_H
#define LAYLINE_TRANSFORMS_PROMOTION_H

#include "layline/Estimate/Branches/Estimator.h"
#include "llvm/IR/PassManager.h"

namespace layline {

/// Keeps in registers the locations that the loops of \p M use often and that
/// LICM has had to leave in memory, in the functions that \p Wanted accepts.
/// Returns true if \p M changed.
bool promoteLocations(llvm::Module &M, llvm::FunctionAnalysisManager &FAM,
                      llvm::function_ref<bool(const llvm::Function &)> Wanted,
                      EstimatorChoice KindOf);

} // namespace layline

#endif // LAYLINE_TRANSFORMS_PROMOTION_H
