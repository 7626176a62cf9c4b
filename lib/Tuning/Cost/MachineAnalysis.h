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
class Loop;
class LoopInfo;
class MachineBlockFrequencyInfo;
class MachineInstr;
} // namespace llvm

namespace layline {

class ScopeReader;

/// Frequencies relative to the function's entry.
struct BlockFlow {
  double Runs = 0;
  /// One for each successor.
  llvm::SmallVector<double, 2> Edges;
};

/// Copies of a header can make a loop of machine code irreducible, or split it
/// into a nest. So a block belongs to the loop of the IR that it was made from.
const llvm::Loop *loopOf(const llvm::MachineBasicBlock &MBB,
                         const llvm::LoopInfo &Loops);

/// Returns frequencies, by block number, that conserve flow and agree with
/// \p Scopes as far as possible. \p BFI splits a count among copies of a block.
std::vector<BlockFlow> inferFlow(const llvm::MachineFunction &MF,
                                 const llvm::LoopInfo &Loops,
                                 const llvm::MachineBlockFrequencyInfo &BFI,
                                 ScopeReader &Scopes);

/// Returns the loops that run. \p Flow and \p Costs are by block number.
std::vector<LoopCost> auditLoops(const llvm::MachineFunction &MF,
                                 const llvm::LoopInfo &Loops,
                                 llvm::ArrayRef<BlockFlow> Flow,
                                 llvm::ArrayRef<Terms> Costs);

/// Returns the runs of the edges from \p MBB that are taken jumps.
llvm::SmallVector<JumpRecord, 2> takenJumps(const llvm::MachineBasicBlock &MBB,
                                            const BlockFlow &Flow);

/// Returns what each inlined function adds to \p MF.
std::vector<InlinedPart> findInlinedParts(const llvm::MachineFunction &MF,
                                          llvm::ArrayRef<BlockFlow> Flow,
                                          ScopeReader &Scopes);

/// Returns the blocks of \p MF as a report draws them.
std::vector<BlockRecord> recordBlocks(const llvm::MachineFunction &MF,
                                      const BlockSizes &Sizes,
                                      llvm::ArrayRef<BlockFlow> Flow,
                                      ScopeReader &Scopes);

/// Returns true if the name of the opcode starts with one of \p Prefixes. No
/// target-independent property tells a division or a multiplication.
bool hasOpcodePrefix(const llvm::MachineInstr &MI,
                     llvm::ArrayRef<llvm::StringRef> Prefixes);

} // namespace layline

#endif // LAYLINE_LIB_TUNING_COST_MACHINEANALYSIS_H
