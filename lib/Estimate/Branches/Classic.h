//===- Classic.h - Estimators from the literature ---------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_LIB_ESTIMATE_BRANCHES_CLASSIC_H
#define LAYLINE_LIB_ESTIMATE_BRANCHES_CLASSIC_H

#include "layline/Estimate/Branches/Prediction.h"
#include "layline/Estimate/Features/FunctionFacts.h"

namespace layline {

/// Predicts a terminator from nothing but the loops that it may leave.
Prediction predictUniform(const llvm::Instruction &Terminator,
                          const FunctionFacts &Facts);

/// Predicts a terminator as in Wu and Larus, "Static Branch Frequency and
/// Program Profile Analysis", MICRO 1994.
Prediction predictWuLarus(const llvm::Instruction &Terminator,
                          const FunctionFacts &Facts);

} // namespace layline

#endif // LAYLINE_LIB_ESTIMATE_BRANCHES_CLASSIC_H
