//===- Learned.h - Layline's own estimator ----------------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_LIB_ESTIMATE_BRANCHES_LEARNED_H
#define LAYLINE_LIB_ESTIMATE_BRANCHES_LEARNED_H

#include "layline/Estimate/Branches/Prediction.h"
#include "layline/Estimate/Features/Observer.h"

namespace layline {

/// Gathers the evidence about a branch, select, switch or indirect branch.
BranchEvidence gatherEvidence(const llvm::Instruction &I, Observer &Observe);

/// Predicts \p I by the model, within the limits that the rules set.
Prediction predictLearned(const llvm::Instruction &I, BranchEvidence Known);

} // namespace layline

#endif // LAYLINE_LIB_ESTIMATE_BRANCHES_LEARNED_H
