//===- KeepMoves.h - Keep unpredictable conditional moves -------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// X86CmovConversion makes a branch of a conditional move that reads memory,
// unless the move is marked unpredictable. Instruction selection loses that
// mark when it folds a load into the move, or rewrites the select. Which move
// came from which select is lost too, so all those of the block get the mark.
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_HOST_KEEPMOVES_H
#define LAYLINE_HOST_KEEPMOVES_H

#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/Instructions.h"

namespace layline::host {

/// Returns true if \p MF changed.
inline bool keepUnpredictableMoves(llvm::MachineFunction &MF) {
  using namespace llvm;
  auto IsMarked = [](const Instruction &I) {
    return isa<SelectInst>(I) && I.hasMetadata(LLVMContext::MD_unpredictable);
  };
  const TargetInstrInfo &Target = *MF.getSubtarget().getInstrInfo();
  bool Changed = false;
  SmallDenseMap<const BasicBlock *, bool, 8> HasMarked;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB) {
      const BasicBlock *BB = MBB.getBasicBlock();
      if (!BB || !Target.getName(MI.getOpcode()).starts_with("CMOV"))
        continue;
      auto [It, IsNew] = HasMarked.try_emplace(BB);
      if (IsNew)
        It->second = any_of(*BB, IsMarked);
      if (It->second) {
        MI.setFlag(MachineInstr::Unpredictable);
        Changed = true;
      }
    }
  return Changed;
}

} // namespace layline::host

#endif // LAYLINE_HOST_KEEPMOVES_H
