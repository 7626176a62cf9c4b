//===- MachineAnalysis.h - The steps of the cost pass -----------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_LIB_TUNING_COST_MACHINEANALYSIS_H
#define LAYLINE_LIB_TUNING_COST_MACHINEANALYSIS_H

#include "layline/Tuning/Cost/MachineCost.h"

namespace llvm {
class MachineBlockFrequencyInfo;
class MachineInstr;
class MachineLoopInfo;
} // namespace llvm

namespace layline {

class ScopeReader;

/// In runs for each run of the function.
struct BlockFlow {
  double Runs = 0;
  /// One for each successor.
  llvm::SmallVector<double, 2> Edges;
};

/// Returns, by block number, a flow that is conserved and as near as can be to
/// what the anchors say. \p BFI shares runs among copies of the same code.
std::vector<BlockFlow> inferFlow(const llvm::MachineFunction &MF,
                                 const llvm::MachineLoopInfo &Loops,
                                 const llvm::MachineBlockFrequencyInfo &BFI,
                                 ScopeReader &Scopes);

/// Returns the loops that run. \p Flow and \p Costs are by block number.
std::vector<LoopCost> auditLoops(const llvm::MachineLoopInfo &Loops,
                                 llvm::ArrayRef<BlockFlow> Flow,
                                 llvm::ArrayRef<Terms> Costs);

/// No flag of an instruction says what it computes.
bool hasOpcodePrefix(const llvm::MachineInstr &MI,
                     llvm::ArrayRef<llvm::StringRef> Prefixes);

} // namespace layline

#endif // LAYLINE_LIB_TUNING_COST_MACHINEANALYSIS_H
