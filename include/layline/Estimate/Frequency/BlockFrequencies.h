//===- BlockFrequencies.h - How often each block runs -----------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_ESTIMATE_FREQUENCY_BLOCKFREQUENCIES_H
#define LAYLINE_ESTIMATE_FREQUENCY_BLOCKFREQUENCIES_H

#include "layline/Estimate/Branches/Estimator.h"
#include "llvm/ADT/ArrayRef.h"
#include <vector>

namespace llvm {
class BranchProbabilityInfo;
class LoopInfo;
} // namespace llvm

namespace layline {

/// The runs of each block of a function, for each run of the function. It stays
/// valid until blocks are renumbered, and knows nothing of new ones.
class BlockFrequencies {
public:
  BlockFrequencies(const llvm::Function &F,
                   const llvm::BranchProbabilityInfo &Probabilities,
                   const llvm::LoopInfo &Loops);

  double runs(const llvm::BasicBlock &BB) const;

  /// Returns how often control comes to \p Header from outside its loop.
  double entries(const llvm::BasicBlock &Header) const;

private:
  /// By block number.
  std::vector<double> Runs, Entries;
};

/// Returns the frequencies of each of \p Functions, which are in one module.
/// They follow a profile or a hint where there is one, and else the estimate.
/// The estimate stays out of the IR, where it would steer LLVM's optimiser.
std::vector<BlockFrequencies>
estimateFrequencies(llvm::ArrayRef<llvm::Function *> Functions,
                    EstimatorChoice KindOf);

} // namespace layline

#endif // LAYLINE_ESTIMATE_FREQUENCY_BLOCKFREQUENCIES_H
