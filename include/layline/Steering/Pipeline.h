//===- Pipeline.h - The passes that follow LLVM's inliner -------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_STEERING_PIPELINE_H
#define LAYLINE_STEERING_PIPELINE_H

#include "layline/Estimate/Branches/Estimator.h"

namespace llvm {
class PassBuilder;
class TargetMachine;
} // namespace llvm

namespace layline {

/// What the user asks of each function.
struct SteeringOptions {
  template <typename T> using Of = T (*)(const llvm::Function &);

  Of<EstimatorKind> Estimator;
  /// The percentage of its size that it adds to the budget, if it has its own.
  Of<std::optional<unsigned>> Growth;
  Of<bool> Inline, Promote, CopyLoops;
};

/// Adds the passes to the pipelines of \p PB, and lets their text name them.
void registerSteering(llvm::PassBuilder &PB, const SteeringOptions &Options);

/// Runs the passes now, if \p M is from a ThinLTO back end that has not.
void steerIfStillDue(llvm::Module &M, const llvm::TargetMachine *TM,
                     const SteeringOptions &Options);

} // namespace layline

#endif // LAYLINE_STEERING_PIPELINE_H
