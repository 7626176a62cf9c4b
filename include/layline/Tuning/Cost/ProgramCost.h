//===- ProgramCost.h - The cost of a whole program --------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_TUNING_COST_PROGRAMCOST_H
#define LAYLINE_TUNING_COST_PROGRAMCOST_H

#include "layline/Tuning/Cost/MachineCost.h"

namespace layline {

struct CostWeights {
  /// Returns the weights that were fitted on the training programs.
  static const CostWeights &builtIn();

  /// Returns \p Counts in nanoseconds.
  Terms apply(const Terms &Counts) const;
  double timeOf(const Terms &Counts) const;

  /// Nanoseconds for one of each term.
  Terms Nanoseconds;
  /// Ticks for one call to an external function, by name and by default.
  std::map<std::string, double> Calls;
  double OtherCalls = 0;
};

/// 32 KiB, which most processors of the three targets have.
inline constexpr unsigned CacheLines = 512;

/// An LRU instruction cache, by Che's approximation: each fetch keeps a line
/// cached for a fixed time, which is chosen so that the cache is just full.
class CacheModel {
public:
  /// \p Fetches has the count of each line of the program.
  CacheModel(llvm::ArrayRef<double> Fetches, unsigned Capacity = CacheLines);

  /// Returns the misses of a line that is fetched so often.
  double misses(double Fetches) const;

private:
  /// That time, as a fraction of the program's run.
  double Span;
};

struct ProgramCost {
  struct Function {
    const FunctionCost *Code;
    size_t Unit;
    /// Calls of this body. Inlined copies count in their callers.
    double Runs = 0;
    /// Over all runs.
    Terms Sum;
    /// Runs, corrected so that no build does more of the source's work than
    /// another.
    double Weight = 0;
    /// The part of Weight that inlined early exits have answered.
    double Spared = 0;
  };
  struct External {
    CallTime Time;
    bool IsMeasured = false;
  };

  /// The costliest first.
  std::vector<Function> Functions;
  std::map<std::string, External> Externals;
  Terms Sum;
  uint64_t Bytes = 0;
};

/// The functions of one file.
using UnitCost = std::vector<FunctionCost>;

/// Sums the costs of all functions, each times the number of its calls. The
/// result points into \p Units. A call to any of \p Exports is internal.
ProgramCost costOfProgram(llvm::ArrayRef<UnitCost> Units,
                          const SourceRuns &Source,
                          const llvm::StringSet<> &Exports,
                          const CostWeights &Weights);

} // namespace layline

#endif // LAYLINE_TUNING_COST_PROGRAMCOST_H
