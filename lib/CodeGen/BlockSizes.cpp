//===- BlockSizes.cpp - Bytes of each machine block -----------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/CodeGen/BlockSizes.h"
#include "SparcSizes.h"
#include "X86Sizes.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace layline;

static constexpr uint64_t DefaultInstrSize = 4;

static uint64_t plainBlockSize(const MachineBasicBlock &MBB, SizeModel Model) {
  const TargetInstrInfo &TII = *MBB.getParent()->getSubtarget().getInstrInfo();
  uint64_t Size = 0;
  for (const MachineInstr &MI : MBB) {
    if (MI.isMetaInstruction())
      continue;
    // A target that does not know its sizes answers with all ones.
    unsigned Known =
        Model == SizeModel::Exact ? TII.getInstSizeInBytes(MI) : ~0U;
    Size += Known == ~0U ? DefaultInstrSize : Known;
  }
  return Size;
}

BlockSizer::BlockSizer() = default;
BlockSizer::BlockSizer(BlockSizer &&) noexcept = default;
BlockSizer::~BlockSizer() = default;

BlockSizes BlockSizer::measure(const MachineFunction &MF) {
  const TargetMachine &TM = MF.getTarget();
  bool Exact = Model == SizeModel::Exact;
  if (Exact && TM.getTargetTriple().isX86()) {
    if (!X86)
      X86 = std::make_unique<X86Sizer>(TM);
    return X86->measure(MF);
  }

  bool Sparc = Exact && TM.getTargetTriple().isSPARC();
  BlockSizes Sizes(MF.getNumBlockIDs());
  for (const MachineBasicBlock &MBB : MF)
    Sizes[MBB.getNumber()] =
        Sparc ? sparcBlockSize(MBB) : plainBlockSize(MBB, Model);
  return Sizes;
}
