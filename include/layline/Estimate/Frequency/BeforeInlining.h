//===- BeforeInlining.h - What the estimate notes early ---------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_ESTIMATE_FREQUENCY_BEFOREINLINING_H
#define LAYLINE_ESTIMATE_FREQUENCY_BEFOREINLINING_H

#include "layline/Estimate/Branches/Estimator.h"
#include "llvm/IR/PassManager.h"

namespace layline {

/// Notes the hints in \p M that LLVM is about to lower. Like the function
/// below, it does nothing unless some function has the learned estimator.
void prepareForEstimate(llvm::Module &M, EstimatorChoice KindOf);

/// Forwards hints, records the early evidence and marks rare calls. Variables
/// should be in registers, and nothing inlined yet.
llvm::PreservedAnalyses estimateBeforeInlining(llvm::Module &M,
                                               EstimatorChoice KindOf);

} // namespace layline

#endif // LAYLINE_ESTIMATE_FREQUENCY_BEFOREINLINING_H
