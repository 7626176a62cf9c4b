//===- Growth.h - How much code may be added --------------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_STEERING_GROWTH_H
#define LAYLINE_STEERING_GROWTH_H

#include "layline/Estimate/Branches/Estimator.h"
#include "llvm/IR/PassManager.h"
#include "llvm/Pass.h"
#include "llvm/Passes/OptimizationLevel.h"

namespace layline {

/// The default at -O2, in percent.
inline constexpr unsigned UsualGrowth = 20;

/// Returns the growth, in percent, that is allowed unless the user gives one.
unsigned defaultGrowth(llvm::OptimizationLevel Level,
                       llvm::ThinOrFullLTOPhase Phase);

struct GrowthChoices {
  /// Whether the pass may work on a function.
  llvm::function_ref<bool(const llvm::Function &)> Wanted;
  /// The percentage of its size that it adds to the budget, if it has its own.
  llvm::function_ref<std::optional<unsigned>(const llvm::Function &)> GrowthOf;
  EstimatorChoice KindOf;
  unsigned DefaultGrowth;
};

} // namespace layline

#endif // LAYLINE_STEERING_GROWTH_H
