//===- Estimator.h - Where control will flow --------------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_ESTIMATE_BRANCHES_ESTIMATOR_H
#define LAYLINE_ESTIMATE_BRANCHES_ESTIMATOR_H

#include "layline/Estimate/Features/Evidence.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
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

/// Functions of one module may have been compiled with different options.
using EstimatorChoice =
    llvm::function_ref<EstimatorKind(const llvm::Function &)>;

struct Prediction {
  /// One for each successor, or for each arm of a select. They sum to 1.
  llvm::SmallVector<double, 2> Probabilities;
  /// The name of the rule that weighed most.
  llvm::StringRef Reason;
};

using PredictionCallback =
    llvm::function_ref<void(llvm::Instruction &, const Prediction &)>;

/// Predicts the functions of one module. It reads the module once, so nothing
/// in it but weights may change while this lives.
class Predictor {
public:
  Predictor();
  ~Predictor();

  /// Reports a prediction for each choice in \p F that has no weights from a
  /// profile or a hint.
  void predict(llvm::Function &F, const FunctionFacts &Facts,
               EstimatorKind Kind, bool WithSelects, PredictionCallback Report);

private:
  std::unique_ptr<ModuleFacts> Shared;
};

/// Predicts each function of \p M that may be estimated.
void predictModule(llvm::Module &M, EstimatorChoice KindOf,
                   PredictionCallback Report);

/// What the learned estimator knows about a choice.
struct ChoiceEvidence {
  /// One for a two-way choice; otherwise one for each of Targets.
  llvm::SmallVector<Evidence, 1> Ways;
  /// The distinct successors of a switch or an indirect branch.
  llvm::SmallVector<const llvm::BasicBlock *, 0> Targets;
  /// Whether a two-way choice goes its Yes way on a true condition.
  bool YesIfTrue = true;
};

/// Reports, for training, the evidence about each choice in \p M whose outcome
/// the model would have to guess.
void observeModule(
    llvm::Module &M,
    llvm::function_ref<void(llvm::Instruction &, const ChoiceEvidence &)>
        Report);

/// Returns true for a conditional branch, a switch, an indirect branch or a
/// scalar select. Invokes and asm gotos are left out: LLVM already takes their
/// side exits to be rare.
bool isChoice(const llvm::Instruction &I);

/// Writes the predictions into \p M as branch weights.
void estimateModule(llvm::Module &M, EstimatorChoice KindOf);

} // namespace layline

#endif // LAYLINE_ESTIMATE_BRANCHES_ESTIMATOR_H
