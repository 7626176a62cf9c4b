//===- Branches.h - How a machine block ends --------------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_LIB_CODEGEN_BRANCHES_H
#define LAYLINE_LIB_CODEGEN_BRANCHES_H

#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"

namespace layline {

inline const llvm::TargetInstrInfo &
instrInfo(const llvm::MachineBasicBlock &MBB) {
  return *MBB.getParent()->getSubtarget().getInstrInfo();
}

/// The branches that end a block, as TargetInstrInfo::analyzeBranch gives them.
struct Branches {
  explicit Branches(llvm::MachineBasicBlock &MBB)
      : Analyzable(
            !instrInfo(MBB).analyzeBranch(MBB, Taken, Otherwise, Condition)) {}

  /// Returns the target of the block's unconditional jump, if it has one.
  llvm::MachineBasicBlock *jumpTarget() const {
    return !Analyzable ? nullptr : Condition.empty() ? Taken : Otherwise;
  }

  llvm::MachineBasicBlock *Taken = nullptr;
  llvm::MachineBasicBlock *Otherwise = nullptr;
  llvm::SmallVector<llvm::MachineOperand, 4> Condition;
  bool Analyzable;
};

/// Tells whether control can pass from \p MBB to the next block with no jump.
inline bool runsOffEnd(const llvm::MachineBasicBlock &MBB) {
  if (!MBB.getNextNode() || !MBB.isSuccessor(MBB.getNextNode()))
    return false;
  auto Last = MBB.getLastNonDebugInstr();
  return Last == MBB.end() || !Last->isBarrier() ||
         instrInfo(MBB).isPredicated(*Last);
}

} // namespace layline

#endif // LAYLINE_LIB_CODEGEN_BRANCHES_H
