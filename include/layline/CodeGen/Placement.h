//===- Placement.h - Lay out a machine function -----------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// LLVM's placement grows chains of blocks greedily. This pass runs after it,
// and asks the solver for an order with a higher ExtTSP score, which favours
// likely successors that follow at once, and then short jumps:
//
//   entry:  jne ok                 entry:  je error
//   error:  call report    ==>     ok:     ...
//   ok:     ...                            ret
//           ret                    error:  call report
//                                          jmp ok
//
// It then aligns loops, copies jump targets and, if asked, splits off cold
// code.
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_CODEGEN_PLACEMENT_H
#define LAYLINE_CODEGEN_PLACEMENT_H

#include "layline/CodeGen/Alignment.h"
#include "layline/CodeGen/BlockSizes.h"
#include "layline/Layout/Solver.h"

namespace layline {

enum class Scheduler {
  /// The order with the best ExtTSP score that the solver finds.
  ExtTSP,
  /// LLVM's order.
  Normal,
  /// A seeded shuffle, which tests that every order is a correct program.
  Random
};

struct PlacementOptions {
  Scheduler Kind = Scheduler::ExtTSP;
  uint64_t Seed = 0;
  /// Its effort is not read.
  SolverOptions Solver;
  /// Without one, the effort follows the optimisation level.
  std::optional<Effort> Level;
  SizeModel Sizes = SizeModel::Exact;
  ForcedAlignment Alignment;
  /// For duplicateJumpTargets(), in percent. With 0, no jump is replaced.
  unsigned Growth = 0;
  /// Move cold blocks to a section of their own, or else to the end.
  bool Split = false;
  /// Whether the branch weights may be Layline's.
  bool HasOurWeights = false;
  /// Whether the host's options have LLVM split functions.
  bool LLVMSplits = false;
  /// Print the final size of each block, to be checked against the object.
  bool PrintSizes = false;
};

/// Does what has to come before LLVM's branch folding and tail duplication.
/// Returns true if \p MF changed.
bool preparePlacement(llvm::MachineFunction &MF,
                      const PlacementOptions &Options);

/// Block placement, apart from any pass manager. It runs right after LLVM's,
/// and improves on the order that it finds.
class BlockPlacer {
public:
  /// Returns true if \p MF changed. \p PSI may be null.
  bool run(llvm::MachineFunction &MF, const PlacementOptions &Options,
           llvm::ProfileSummaryInfo *PSI);

private:
  BlockSizer Sizer;
};

} // namespace layline

#endif // LAYLINE_CODEGEN_PLACEMENT_H
