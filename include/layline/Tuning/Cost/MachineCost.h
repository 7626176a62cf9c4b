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
#include "layline/Tuning/Cost/Waste.h"

namespace layline {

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

/// \p MF is final, and its module went through anchorSource.
FunctionCost costOf(llvm::MachineFunction &MF, BlockSizer &Sizer);

/// The form in which the plugin hands costs to the command. It is not stored.
llvm::json::Value toJSON(const FunctionCost &Cost);
bool fromJSON(const llvm::json::Value &Value, FunctionCost &Cost,
              llvm::json::Path Path);

} // namespace layline

#endif // LAYLINE_TUNING_COST_MACHINECOST_H
