//===- Alignment.cpp - Loop alignment for a new order ---------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/CodeGen/Alignment.h"
#include "layline/Tune.h"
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

/// The target's wish, or the user's [[clang::code_align]] if that is more.
static Align loopAlignment(MachineLoop &L, const TargetLowering &TLI) {
  Align Result = TLI.getPrefLoopAlignment(&L);
  if (MDNode *Option = findOptionMDForLoopID(L.getLoopID(), "llvm.loop.align"))
    Result = std::max(
        Result,
        mdconst::extract<ConstantInt>(Option->getOperand(1))->getAlignValue());
  return Result;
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
  return !MBB.isPredecessor(Above) ||
         MBFI.getBlockFreq(Above) *
                 MBFI.getMBPI()->getEdgeProbability(Above, &MBB) <=
             Frequency * Fifth;
}

void layline::realignBlocks(MachineFunction &MF, const MachineLoopInfo &MLI,
                            const MachineBlockFrequencyInfo &MBFI,
                            ProfileSummaryInfo *PSI, ForcedAlignment Forced) {
  if (Forced.AllBlocks > 1)
    return;
  const TargetLowering &TLI = *MF.getSubtarget().getTargetLowering();
  // Finding a loop's metadata takes a walk over its blocks.
  SmallDenseMap<const MachineLoop *, Align, 8> Wanted;
  for (MachineLoop *L : MLI.getLoopsInPreorder())
    Wanted[L] = loopAlignment(*L, TLI);

  for (MachineBasicBlock &MBB : drop_begin(MF)) {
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
  }
}

bool layline::fitLoopsInLines(MachineFunction &MF, const BlockSizes &Sizes,
                              const MachineLoopInfo &MLI,
                              const MachineBlockFrequencyInfo &MBFI) {
  constexpr Align Line = Align::Constant<64>();
  constexpr Align Default = Align::Constant<16>();
  const uint64_t MaxSpan = tune("span", 64);
  const TargetLowering &TLI = *MF.getSubtarget().getTargetLowering();
  bool Changed = false;
  for (MachineBasicBlock &Top : drop_begin(MF)) {
    MachineLoop *L = MLI.getLoopFor(&Top);
    // Any alignment but the default is the user's choice.
    if (!L || loopAlignment(*L, TLI) != Default || Top.getAlignment() > Default)
      continue;

    // The loop is the span up to the block that jumps back here most often.
    BlockFrequency Most = MBFI.getBlockFreq(&Top) * BranchProbability(1, 3);
    uint64_t Span = 0, Bytes = 0;
    for (MachineBasicBlock *MBB = &Top; MBB && L->contains(MBB);
         MBB = MBB->getNextNode()) {
      Bytes += Sizes[MBB->getNumber()];
      if (Bytes > MaxSpan || (MBB != &Top && MBB->getAlignment() > 1))
        break;
      if (!MBB->isSuccessor(&Top))
        continue;
      BlockFrequency Back = MBFI.getBlockFreq(MBB) *
                            MBFI.getMBPI()->getEdgeProbability(MBB, &Top);
      if (Back > Most) {
        Most = Back;
        Span = Bytes;
      }
    }
    unsigned MaxPadding = (Span - 1) % Line.value();
    if (Span == 0 || MaxPadding == 0 ||
        Most < MBFI.getEntryFreq() * BranchProbability(tune("hot", 50), 100))
      continue;
    Top.setAlignment(Line, MaxPadding);
    Changed = true;
  }
  return Changed;
}
