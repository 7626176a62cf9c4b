//===- Alignment.cpp - Loop alignment for a new order ---------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/CodeGen/Alignment.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/CodeGen/MachineBlockFrequencyInfo.h"
#include "llvm/CodeGen/MachineBranchProbabilityInfo.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/MachineLoopInfo.h"
#include "llvm/CodeGen/MachineSizeOpts.h"
#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/Constants.h"

using namespace llvm;
using namespace layline;

/// Returns what the user asked for with [[clang::code_align]].
static MaybeAlign requestedAlignment(const MachineLoop &L) {
  MDNode *Option = findOptionMDForLoopID(L.getLoopID(), "llvm.loop.align");
  if (!Option)
    return std::nullopt;
  return mdconst::extract<ConstantInt>(Option->getOperand(1))->getAlignValue();
}

/// Padding pays before a hot block that is seldom reached through the padding.
static bool isWorthPadding(const MachineBasicBlock &MBB, const MachineLoop &L,
                           const MachineBlockFrequencyInfo &MBFI) {
  // LLVM's threshold, so that an unmoved loop keeps its alignment.
  const BranchProbability Fifth(1, 5);
  BlockFrequency Frequency = MBFI.getBlockFreq(&MBB);
  if (Frequency < MBFI.getEntryFreq() * Fifth ||
      Frequency < MBFI.getBlockFreq(L.getHeader()) * Fifth)
    return false;
  const MachineBasicBlock *Above = MBB.getPrevNode();
  // An innermost loop may turn far more often than we guess. Then each turn
  // would pay for a bad address, where each entry pays for the padding.
  bool StartsLoop =
      L.isInnermost() && !L.contains(Above) && &MBB == L.getHeader();
  return StartsLoop || !MBB.isPredecessor(Above) ||
         MBFI.getBlockFreq(Above) *
                 MBFI.getMBPI()->getEdgeProbability(Above, &MBB) <=
             Frequency * Fifth;
}

bool layline::realignBlocks(MachineFunction &MF, const MachineLoopInfo &MLI,
                            const MachineBlockFrequencyInfo &MBFI,
                            ProfileSummaryInfo *PSI, ForcedAlignment Forced) {
  if (Forced.AllBlocks > 1)
    return false;
  const TargetLowering &TLI = *MF.getSubtarget().getTargetLowering();
  // Finding a loop's metadata takes a walk over its blocks.
  SmallDenseMap<const MachineLoop *, Align, 8> Wanted;
  for (MachineLoop *L : MLI.getLoopsInPreorder())
    Wanted[L] = std::max(TLI.getPrefLoopAlignment(L),
                         requestedAlignment(*L).valueOrOne());

  bool Changed = false;
  for (MachineBasicBlock &MBB : drop_begin(MF)) {
    Align Old = MBB.getAlignment();
    const MachineLoop *L = MLI.getLoopFor(&MBB);
    Align ForLoop = Wanted.lookup(L);
    // Any other alignment was not placement's choice, and may be needed.
    if (MBB.getAlignment() == ForLoop ||
        MBB.getAlignment() == Forced.JumpTargets)
      MBB.setAlignment(Align(), /*MaxBytes=*/0);

    if (Forced.JumpTargets > 1 && !MBB.isPredecessor(MBB.getPrevNode()))
      MBB.setAlignment(Forced.JumpTargets);
    else if (ForLoop > MBB.getAlignment() && isWorthPadding(MBB, *L, MBFI) &&
             !shouldOptimizeForSize(&MBB, PSI, &MBFI))
      MBB.setAlignment(ForLoop, TLI.getMaxPermittedBytesForAlignment(&MBB));
    Changed |= MBB.getAlignment() != Old;
  }
  return Changed;
}

uint64_t layline::paddingBefore(const MachineBasicBlock &MBB, uint64_t Offset) {
  uint64_t Padding = offsetToAlignment(Offset, MBB.getAlignment());
  unsigned Limit = MBB.getMaxBytesForAlignment();
  return Limit && Padding > Limit ? 0 : Padding;
}
