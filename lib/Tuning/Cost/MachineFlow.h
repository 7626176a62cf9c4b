//===- MachineFlow.h - Frequencies of final machine code --------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_LIB_TUNING_COST_MACHINEFLOW_H
#define LAYLINE_LIB_TUNING_COST_MACHINEFLOW_H

#include "llvm/ADT/SmallVector.h"
#include <vector>

namespace llvm {
class MachineBlockFrequencyInfo;
class MachineFunction;
class MachineLoopInfo;
} // namespace llvm

namespace layline {

class AnchorReader;

/// In runs for each run of the function.
struct BlockFlow {
  double Runs = 0;
  /// One for each successor.
  llvm::SmallVector<double, 2> Edges;
};

/// Returns, by block number, a flow that is conserved and as near as can be to
/// what the anchors say. \p Guess shares runs among copies of the same code.
std::vector<BlockFlow> inferFlow(const llvm::MachineFunction &MF,
                                 const llvm::MachineLoopInfo &Loops,
                                 const llvm::MachineBlockFrequencyInfo &Guess,
                                 AnchorReader &Anchors);

} // namespace layline

#endif // LAYLINE_LIB_TUNING_COST_MACHINEFLOW_H
