//===- Estimator.h - Branch weights without a profile -----------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Gives branch weights to each branch and select that has none, so that switch
// lowering, register allocation and block placement work as if from a profile:
//
//   %p = call ptr @malloc(i64 %n)
//   %null = icmp eq ptr %p, null
//   br i1 %null, label %fail, label %ok
//
// becomes
//
//   br i1 %null, label %fail, label %ok, !prof !{!"branch_weights", 41, 4056}
//
// An estimator predicts the branch, successors that are known to be rare are
// demoted, and predictions that would be costly if wrong are hedged.
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_ESTIMATE_BRANCHES_ESTIMATOR_H
#define LAYLINE_ESTIMATE_BRANCHES_ESTIMATOR_H

#include "layline/Estimate/Branches/Prediction.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <memory>

namespace llvm {
class BasicBlock;
class Function;
class Instruction;
class Module;
} // namespace llvm

namespace layline {

class FunctionFacts;
class ModuleFacts;
struct BranchEvidence;

enum class EstimatorKind {
  /// No prediction of ours, which leaves LLVM's own heuristics in charge.
  LLVM,
  /// Loops continue nine times in ten, and other branches are even.
  Uniform,
  /// Ball and Larus's heuristics, combined as Wu and Larus do.
  WuLarus,
  /// Rules that follow from the source, and a learned model for the rest.
  Learned
};

/// Picks the estimator. The functions of a module can differ in their options.
using EstimatorChoice =
    llvm::function_ref<EstimatorKind(const llvm::Function &)>;

using PredictionCallback =
    llvm::function_ref<void(llvm::Instruction &, const Prediction &)>;

/// Predicts the functions of one module. It reads the module once, so nothing
/// in it but weights may change while this lives.
class Predictor {
public:
  Predictor();
  ~Predictor();

  /// Reports a prediction for each branch in \p F that has no weights from a
  /// profile or a hint.
  void predict(llvm::Function &F, const FunctionFacts &Facts,
               EstimatorKind Kind, bool WithSelects, PredictionCallback Report);

private:
  std::unique_ptr<ModuleFacts> Shared;
};

/// Predicts each function of \p M that may be estimated.
void predictModule(llvm::Module &M, EstimatorChoice KindOf,
                   PredictionCallback Report);

/// Reports, for training, the evidence about each branch in \p M whose outcome
/// the model would have to guess.
void observeModule(
    llvm::Module &M,
    llvm::function_ref<void(llvm::Instruction &, const BranchEvidence &)>
        Report);

/// Writes the predictions into \p M as branch weights. \p Report, if given,
/// then gets each as it was hedged.
void estimateModule(llvm::Module &M, EstimatorChoice KindOf,
                    PredictionCallback Report = nullptr);

} // namespace layline

#endif // LAYLINE_ESTIMATE_BRANCHES_ESTIMATOR_H
