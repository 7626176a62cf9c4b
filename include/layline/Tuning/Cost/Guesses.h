//===- Guesses.h - Guesses against a profile --------------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Guesses are made for optimised code, whose branches may be inverted, merged
// or copied. To compare them with a profile, the counts go into the front end's
// output as branch weights, which LLVM carries along to the very branches that
// are guessed. Debug scopes then lead back to the source.
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_TUNING_COST_GUESSES_H
#define LAYLINE_TUNING_COST_GUESSES_H

#include "layline/Tuning/Cost/Source.h"
#include "llvm/ADT/DenseSet.h"

namespace layline {

/// Gives the counted branches of \p M, which \p Unit describes, their weights.
void setCountedWeights(llvm::Module &M, const SourceUnit &Unit);

/// The guess for one copy of a branch of the source.
struct JudgedCopy {
  /// As originOf gives it.
  uint64_t Origin;
  /// The probability that the estimate gives the successor that was taken most.
  double Guess;
  /// The share of that successor, less the share of the guessed one.
  double Loss;
  llvm::StringRef Reason;
};

/// Guesses anew the branches that setCountedWeights had weighted, before \p M
/// was optimised.
std::vector<JudgedCopy> judgeGuesses(llvm::Module &M);

/// Returns the origins of the branches in \p M that have weights, and so need
/// no guess. \p M was optimised after markBlocks.
llvm::DenseSet<uint64_t> findWeighted(const llvm::Module &M);

/// Returns the probability that marks a hint as that of the number \p Index.
std::string markerFor(size_t Index);

/// A branch on the result of a marked hint.
struct MarkedBranch {
  size_t Index;
  uint64_t Origin;
  /// The positions of its successors. The first is taken if the hint's
  /// expression is true.
  llvm::SmallVector<unsigned, 2> Successors;
};

/// \p M is the front end's output.
std::vector<MarkedBranch> findMarked(llvm::Module &M);

} // namespace layline

#endif // LAYLINE_TUNING_COST_GUESSES_H
