//===- Source.h - How often the source runs ---------------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_TUNING_COST_SOURCE_H
#define LAYLINE_TUNING_COST_SOURCE_H

#include "layline/Tuning/Cost/Profile.h"
#include "llvm/ADT/DenseMap.h"

namespace layline {

/// A hash that names a function of the source throughout a program.
using SourceId = uint64_t;

SourceId sourceIdOf(const llvm::GlobalValue &G);

/// Returns a number other than 0 that names a block of the front end's output.
inline uint64_t originOf(SourceId Function, unsigned Block) {
  return (Function + Block) | uint64_t(1) << 63;
}

struct SourceLine {
  std::string File;
  /// 0 if it is not known.
  int64_t Line = 0;
  unsigned Column = 0;
};

/// A branch of the front end's output that ran.
struct CountedBranch {
  struct Successor {
    /// As successorLabel gives it.
    std::string Label;
    double Runs = 0;
    /// The estimator's probability.
    double Guess = 0;
    unsigned Block = 0;
  };
  /// As in BranchKeys.h.
  std::string LongKey;
  SourceLine At;
  llvm::SmallVector<Successor, 2> Successors;
  /// Blocks go by their positions.
  unsigned Block = 0;
};

struct SourceFunction {
  SourceId Id = 0;
  /// The number of calls to it, if a profile counted them.
  std::optional<double> Runs;
  bool IsExported = false;
  bool HasAddressTaken = false;
  /// How often one run of it calls each callee.
  std::vector<std::pair<SourceId, double>> Callees;
  /// Data cache misses in one run, taken to be the same in every pipeline.
  double DataMisses = 0;
  std::string Symbol = {};
  std::vector<CountedBranch> Branches = {};
};

struct SourceUnit {
  std::vector<SourceFunction> Functions;
  CallTimes Measured;
};

/// Gives \p M, the front end's output, scopes that name its blocks but have no
/// frequencies.
void markBlocks(llvm::Module &M);

/// Finds the block frequencies of \p M, the front end's unoptimised output, and
/// records them in its debug scopes. They come from \p Counts, which may be
/// null, for the functions that it knows, and otherwise from the estimate.
SourceUnit attachFrequencies(llvm::Module &M, const UnitCounts *Counts);

/// How often each function of a program runs, inlined or not.
struct SourceRuns {
  SourceRuns() = default;
  explicit SourceRuns(llvm::ArrayRef<SourceUnit> Units);

  struct Entry {
    double Runs = 0;
    /// The sum over its call sites. Where the estimate cuts a recursion short,
    /// this is more than Runs.
    double Calls = 0;
    double DataMisses = 0;
  };
  llvm::DenseMap<SourceId, Entry> Functions;
  CallTimes Measured;
};

} // namespace layline

#endif // LAYLINE_TUNING_COST_SOURCE_H
