//===- SparcSizes.cpp - Block sizes on SPARC ------------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The target counts a word for every delay slot, but a later pass fills many
// slots with an instruction that is already counted. This predicts which.
//
//===----------------------------------------------------------------------===//

#include "SparcSizes.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"

using namespace llvm;

static constexpr unsigned WordSize = 4;

static StringRef opcodeName(const MachineInstr &MI) {
  return MI.getMF()->getSubtarget().getInstrInfo()->getName(MI.getOpcode());
}

/// Returns true if \p Earlier cannot move down past \p Later.
static bool mustPrecede(const MachineInstr &Earlier,
                        const MachineInstr &Later) {
  if (Earlier.mayLoadOrStore() && Later.mayLoadOrStore() &&
      (Earlier.mayStore() || Later.mayStore()))
    return true;
  const TargetRegisterInfo *TRI =
      Later.getMF()->getSubtarget().getRegisterInfo();
  // A callee starts after the slot, so its arguments may be set there.
  ArrayRef Operands(Later.operands_begin(), Later.operands_end());
  if (Later.isCall())
    Operands = Operands.take_front(Later.getDesc().getNumOperands());
  return any_of(Operands, [&](const MachineOperand &MO) {
    return MO.isReg() && MO.getReg() &&
           (Earlier.modifiesRegister(MO.getReg(), TRI) ||
            (MO.isDef() && Earlier.readsRegister(MO.getReg(), TRI)));
  });
}

/// Returns true if one of \p Run can move into the slot of its last member.
static bool canFillSlot(ArrayRef<const MachineInstr *> Run) {
  // A filler is nearly always close by; the cap keeps the time linear.
  constexpr size_t MaxDistance = 12;
  Run = Run.take_back(MaxDistance);
  for (size_t I = Run.size() - 1; I-- > 0;)
    if (none_of(Run.drop_front(I + 1), [&](const MachineInstr *Later) {
          return mustPrecede(*Run[I], *Later);
        }))
      return true;
  return false;
}

/// Returns true if a restore right after \p MI will do the work of both.
static bool foldsIntoRestore(const MachineInstr &MI) {
  if (!is_contained({"ADDrr", "ADDri", "ORrr", "ORri", "SETHIi"},
                    opcodeName(MI)))
    return false;
  const TargetRegisterInfo *TRI = MI.getMF()->getSubtarget().getRegisterInfo();
  Register Result = MI.getOperand(0).getReg();
  return Result.isPhysical() && TRI->getName(Result)[0] == 'I';
}

uint64_t layline::sparcBlockSize(const MachineBasicBlock &MBB) {
  const TargetInstrInfo &TII = *MBB.getParent()->getSubtarget().getInstrInfo();
  uint64_t Size = 0;
  // The instructions since the last one that nothing may move past.
  SmallVector<const MachineInstr *, 16> Run;
  for (const MachineInstr &MI : MBB) {
    if (MI.isMetaInstruction())
      continue;
    Size += TII.getInstSizeInBytes(MI);
    StringRef Name = opcodeName(MI);
    if (Name.starts_with("RESTORE")) {
      if (!Run.empty() && foldsIntoRestore(*Run.back()))
        Size -= WordSize;
      // It goes into the slot of the return that follows.
      Size -= WordSize;
      Run.clear();
      continue;
    }
    // The address of the global offset table takes a call and three words.
    if (Name == "GETPCX")
      Size += 3 * WordSize;

    Run.push_back(&MI);
    if (MI.hasDelaySlot() && canFillSlot(Run))
      Size -= WordSize;
    if (MI.hasDelaySlot() || MI.hasUnmodeledSideEffects() || MI.isInlineAsm())
      Run.clear();
  }
  return Size;
}
