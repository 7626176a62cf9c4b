//===- TailCalls.cpp - Conditional tail calls by probability --------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/CodeGen/TailCalls.h"
#include "Branches.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/CodeGen/MachineBranchProbabilityInfo.h"

using namespace llvm;
using namespace layline;

#define DEBUG_TYPE "layline-pre-place"

STATISTIC(NumFolded, "Likelier tail calls made conditional");

/// Returns the tail call if that is all that \p MBB does.
static const MachineInstr *onlyTailCall(const MachineBasicBlock &MBB) {
  auto First = MBB.getFirstNonDebugInstr();
  return First != MBB.end() && instrInfo(MBB).isUnconditionalTailCall(*First)
             ? &*First
             : nullptr;
}

static bool foldLikelierTailCall(MachineBasicBlock &MBB) {
  if (MBB.succ_size() != 2)
    return false;
  MachineBasicBlock *Likely = MBB.succ_begin()[0], *Other = MBB.succ_begin()[1];
  if (!onlyTailCall(*Likely) || !onlyTailCall(*Other))
    return false;
  MachineBranchProbabilityInfo MBPI;
  if (MBPI.getEdgeProbability(&MBB, Likely) <
      MBPI.getEdgeProbability(&MBB, Other))
    std::swap(Likely, Other);

  // If the likelier call is the branch's target already, LLVM will fold it.
  const TargetInstrInfo &TII = instrInfo(MBB);
  Branches Ending(MBB);
  if (!Ending.Analyzable || Ending.Condition.empty() || Ending.Taken != Other ||
      Other->pred_size() != 1 || TII.reverseBranchCondition(Ending.Condition) ||
      !TII.canMakeTailCallConditional(Ending.Condition, *onlyTailCall(*Likely)))
    return false;

  DebugLoc Location = MBB.findBranchDebugLoc();
  TII.removeBranch(MBB);
  TII.insertBranch(MBB, Likely, nullptr, Ending.Condition, Location);
  TII.replaceBranchWithTailCall(MBB, Ending.Condition, *onlyTailCall(*Likely));
  MBB.removeSuccessor(Likely, /*NormalizeSuccProbs=*/true);
  Other->moveAfter(&MBB);
  ++NumFolded;
  return true;
}

bool layline::foldLikelierTailCalls(MachineFunction &MF) {
  bool Changed = false;
  // Blocks move as we go.
  for (MachineBasicBlock *MBB : to_vector(make_pointer_range(MF)))
    Changed |= foldLikelierTailCall(*MBB);
  return Changed;
}
