//===- Remarks.h - Say what placement did, and why --------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_LIB_CODEGEN_REMARKS_H
#define LAYLINE_LIB_CODEGEN_REMARKS_H

#include "layline/CodeGen/BlockGraph.h"
#include "layline/Layout/Score.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/DiagnosticInfo.h"

namespace layline {

/// Watches the placement of one function. It costs nothing unless remarks are
/// asked for.
class PlacementRemarks {
public:
  PlacementRemarks(llvm::MachineFunction &MF, BlockSizer &Sizer)
      : MF(MF), Sizer(Sizer) {}

  /// Says why the function stays as LLVM had it.
  void leftAlone(llvm::StringRef Reason);

  /// Says why the function's cold blocks stay in its section.
  void notSplit(llvm::StringRef Reason);

  /// To be called while the function is still as LLVM had it.
  void before(const BlockGraph &Graph, const Order &New,
              const ScoreModel &Model, llvm::MachineBlockFrequencyInfo &MBFI);

  /// To be called last. Blocks may have been copied and renumbered.
  void after();

private:
  /// The function at one moment. Scores and jumps are for one call.
  struct Snapshot {
    double Score = 0;
    double Jumps = 0;
    uint64_t Bytes = 0;
  };

  /// A block that the function had, or a copy of one.
  struct Trace {
    /// The old position of the block, or of its original.
    unsigned Origin = 0;
    /// The old position, or a number after those for a copy.
    unsigned Id = 0;
    /// In one call.
    double Runs = 0;
  };

  void traceCopies();
  FlowGraph tracedFlow(const BlockGraph &Graph,
                       const llvm::MachineBlockFrequencyInfo &MBFI) const;
  Snapshot snapshot(const FlowGraph &Flow, const BlockSizes &Sizes) const;

  llvm::MachineFunction &MF;
  BlockSizer &Sizer;
  ScoreModel Model;
  bool Reordered = false;
  /// Empty unless remarks are on.
  std::optional<Snapshot> Old;
  llvm::DenseMap<const llvm::MachineBasicBlock *, Trace> Traces;
  /// By old position.
  std::vector<llvm::SmallVector<unsigned, 2>> OldSuccessors;
};

} // namespace layline

#endif // LAYLINE_LIB_CODEGEN_REMARKS_H
