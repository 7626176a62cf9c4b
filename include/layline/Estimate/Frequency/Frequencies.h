//===- Frequencies.h - How often code runs ----------------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The one analysis that says how often a block, a call or a function runs. A
// branch follows a real profile or the user's hint if it has one, and otherwise
// the estimate. Inlining, promotion, division, function order, costs and
// sequences all ask here.
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_ESTIMATE_FREQUENCY_FREQUENCIES_H
#define LAYLINE_ESTIMATE_FREQUENCY_FREQUENCIES_H

#include "layline/Estimate/Branches/Estimator.h"
#include "layline/Estimate/Frequency/CallGraph.h"

namespace llvm {
class Loop;
} // namespace llvm

namespace layline {

/// Each answer is computed when it is first asked for, so ask everything before
/// the module changes.
class Frequencies {
public:
  /// \p KindOf has to outlive this. The estimate stays out of the IR, where it
  /// would steer LLVM's optimiser.
  Frequencies(llvm::Module &M, EstimatorChoice KindOf) : M(M), KindOf(KindOf) {}

  /// For the back end, where the estimate has become branch weights.
  explicit Frequencies(llvm::Module &M);

  /// These are for one run of the function that holds the code.
  /// \{
  double runs(const llvm::BasicBlock &BB);
  double runs(const llvm::Instruction &I);
  double entries(const llvm::Loop &L);
  CalleeMap callees(llvm::Function &F);
  /// \}

  /// Returns the probability that \p BB goes to its successor of that index.
  double probability(const llvm::BasicBlock &BB, unsigned Successor);

  /// Returns the entry count of \p F in a real profile, or else its runs if all
  /// that can be called from outside the module is called once.
  double runs(const llvm::Function &F);

  /// Returns the runs of \p F that the module's constructors cause. They are
  /// not part of the above.
  double runsAtStartUp(const llvm::Function &F);

private:
  struct BlockRuns {
    double Runs = 0;
    /// For a loop's header, those from outside the loop.
    double Entries = 0;
    llvm::SmallVector<float, 2> Probabilities;
  };
  struct FunctionRuns {
    double Runs = 0, AtStartUp = 0;
  };

  const BlockRuns &ofBlock(const llvm::BasicBlock &BB);
  FunctionRuns ofFunction(const llvm::Function &F);
  std::vector<BlockRuns> computeBlocks(llvm::Function &F);
  void computeFunctions();

  llvm::Module &M;
  EstimatorChoice KindOf;
  Predictor Branches;
  /// By block number.
  llvm::DenseMap<const llvm::Function *, std::vector<BlockRuns>> Blocks;
  llvm::DenseMap<const llvm::Function *, FunctionRuns> Functions;
};

} // namespace layline

#endif // LAYLINE_ESTIMATE_FREQUENCY_FREQUENCIES_H
