//===- MachineCost.h - The cost of one function -----------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The cost pass runs on final machine code and changes nothing. It recovers
// each block's frequency from the debug scopes that attachFrequencies added,
// and sums what the instructions cost. If .Lloop runs 100 times for each call:
//
//   .Lloop: addl (%rdi), %eax         instructions: 4 * 100 + 1
//           addq $4, %rdi        =>   memory:       100
//           cmpq %rsi, %rdi           jumps:        99 + 1
//           jne .Lloop                branches:     100 * its miss rate
//           retq
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_TUNING_COST_MACHINECOST_H
#define LAYLINE_TUNING_COST_MACHINECOST_H

#include "layline/CodeGen/BlockSizes.h"
#include "layline/Report/Record.h"
#include "layline/Tuning/Cost/Source.h"
#include "layline/Tuning/Cost/Terms.h"
#include "llvm/Support/JSON.h"

namespace layline {

inline constexpr unsigned CacheLineBytes = 64;

/// The kinds of Waste. docs/cost.md defines each.
inline constexpr llvm::StringLiteral InvariantLoad = "invariant-load",
                                     InvariantStore = "invariant-store",
                                     Spill = "spill", Reload = "reload",
                                     Division = "division", Jump = "jump";

/// Work in a loop that better code might avoid.
struct Waste {
  std::string Kind;
  SourceLine At;
  /// The global that is loaded or stored, if it is one.
  std::string Symbol;
  double PerIteration = 0;
  /// Why it stays, if that is known.
  std::string Reason;
};

/// A loop of machine code, without the loops within it.
struct LoopCost {
  SourceLine At;
  /// Iterations and Own are for one call of the function.
  double Iterations = 0;
  Terms Own;
  /// The most frequent first.
  std::vector<Waste> Wasted;
};

/// The code in a function that came from one function of the source.
struct InlinedPart {
  SourceId Source = 0;
  /// Of the whole copies of it.
  double Runs = 0;
  /// The runs of copies of its early exit that did not go on to call it.
  double EarlyReturns = 0;
  double Instructions = 0;
  /// Taken jumps, without calls and returns.
  double Jumps = 0;
};

/// All figures are for one call of the function.
struct FunctionCost {
  std::string Symbol;
  /// Whether the linker keeps only one of its copies.
  bool IsWeak = false;
  SourceId Source = 0;
  /// Without External, Cache and Data, which depend on the whole program.
  Terms Own;
  /// Calls to functions that its file does not define.
  std::map<std::string, double> Calls;
  /// Of the shortest way from its entry to a return.
  Terms Shortest;
  /// Taken jumps, without calls and returns, and calls.
  double Jumps = 0, CallsMade = 0;
  std::vector<InlinedPart> Inlined;
  uint64_t Bytes = 0;
  /// Fetches of each of its cache lines.
  std::vector<double> Lines;
  std::vector<LoopCost> Loops;
  std::vector<BlockRecord> Blocks;
};

/// What a FunctionCost has beside its sums.
enum class CostDetail { None, Loops, Blocks };

/// Returns the cost of \p MF, whose module went through attachFrequencies.
FunctionCost costOf(llvm::MachineFunction &MF, BlockSizer &Sizer,
                    CostDetail Detail);

/// The plugin hands costs to the `layline` command as JSON in a temporary file.
llvm::json::Value toJSON(const FunctionCost &Cost);
bool fromJSON(const llvm::json::Value &Value, FunctionCost &Cost,
              llvm::json::Path Path);

/// An entry of "waste" in the JSON of `layline audit`.
llvm::json::Value toJSON(const Waste &W);

} // namespace layline

#endif // LAYLINE_TUNING_COST_MACHINECOST_H
