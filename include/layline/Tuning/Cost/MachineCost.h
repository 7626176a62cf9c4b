//===- MachineCost.h - The cost of one function -----------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_TUNING_COST_MACHINECOST_H
#define LAYLINE_TUNING_COST_MACHINECOST_H

#include "layline/CodeGen/BlockSizes.h"
#include "layline/Tuning/Cost/Source.h"
#include "layline/Tuning/Cost/Terms.h"
#include "llvm/Support/JSON.h"

namespace layline {

inline constexpr unsigned CacheLineBytes = 64;

inline constexpr llvm::StringLiteral InvariantLoad = "invariant-load",
                                     InvariantStore = "invariant-store",
                                     Spill = "spill", Reload = "reload",
                                     Division = "division", Jump = "jump";

struct SourceLine {
  std::string File;
  /// 0 if it is not known.
  int64_t Line = 0;
};

struct Waste {
  /// One of the names above.
  std::string Kind;
  SourceLine At;
  /// The global that is loaded or stored, if it is one.
  std::string Symbol;
  double PerIteration = 0;
};

/// A loop of machine code, without the loops within it.
struct LoopCost {
  SourceLine At;
  /// These two are for one run of the function.
  double Iterations = 0;
  Terms Own;
  /// The most frequent first.
  std::vector<Waste> Wasted;
};

/// All figures are for one run of the function.
struct FunctionCost {
  std::string Symbol;
  bool IsLocal = false;
  SourceId Source = 0;
  /// Without External, Cache and Data, which depend on the whole program.
  Terms Own;
  /// Calls to functions that its file does not define.
  std::map<std::string, double> Calls;
  /// Runs of the functions that were inlined into it.
  std::vector<SourceId> InlinedIds;
  std::vector<double> InlinedRuns;
  /// Fetches of each of its cache lines.
  std::vector<double> Lines;
  std::vector<LoopCost> Loops;
};

/// \p MF is final, and its module went through attachFrequencies.
FunctionCost costOf(llvm::MachineFunction &MF, BlockSizer &Sizer);

/// The form in which the plugin hands costs to the command. It is not stored.
llvm::json::Value toJSON(const FunctionCost &Cost);
bool fromJSON(const llvm::json::Value &Value, FunctionCost &Cost,
              llvm::json::Path Path);

/// An entry of "waste" in the JSON of `layline audit`.
llvm::json::Value toJSON(const Waste &W);

} // namespace layline

#endif // LAYLINE_TUNING_COST_MACHINECOST_H
