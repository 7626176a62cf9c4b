//===- Duplication.cpp - Remove jumps by copying code ---------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/CodeGen/Duplication.h"
#include "Branches.h"
#include "layline/CodeGen/Prologue.h"
#include "layline/Support/Probability.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/CodeGen/MachineBlockFrequencyInfo.h"
#include "llvm/CodeGen/MachineBranchProbabilityInfo.h"
#include "llvm/CodeGen/MachineLoopInfo.h"
#include "llvm/Support/Debug.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace layline;

#define DEBUG_TYPE "layline-place"

STATISTIC(NumCopied, "Jumps replaced by a copy of their target");

// More generous limits add code, and no speed on the training programs.
static constexpr uint64_t MaxBytes = 48, MaxDispatchBytes = 80;
static constexpr unsigned MaxBlocks = 5;
/// A copy that mostly jumps back to its original has only moved the jump.
static constexpr double MaxStay = 0.6;
/// The least that a copy must save: jumps in each call, for each byte added.
static constexpr double MinValue = 0.014;
/// A function may grow by this many bytes, and by this part of its size.
static constexpr uint64_t BaseBudget = 128, BudgetDivisor = 16;
/// A loop around a jump table is an interpreter's, which runs far longer than
/// other loops. Each copy of its jump also gets its own history of targets. So
/// such a copy is worth this many times more.
static constexpr double DispatchBonus = 8;
/// A smaller interpreter has the budget of one with this many bytes.
static constexpr uint64_t LeastInterpreter = 4096;

namespace {
struct Candidate {
  /// Ends with the jump.
  MachineBasicBlock *From = nullptr;
  SmallVector<MachineBasicBlock *, 4> Run;
  double Value = 0;
  /// At most 0 if the copy is no larger than the jump.
  int64_t Growth = 0;
  bool IsDispatch = false;
};
} // namespace

static bool canCopy(const MachineInstr &MI) {
  // Inline assembly may define a label. On x86 and AArch64 a later pass repairs
  // the unwind directives of an epilogue wherever it stands. SPARC's have none.
  if (MI.isInlineAsm() || MI.isConvergent() || MI.isLabel() ||
      MI.getFlag(MachineInstr::FrameSetup))
    return false;
  return !MI.isNotDuplicable() || MI.isCFIInstruction();
}

static bool canCopy(const MachineBasicBlock &MBB) {
  return !MBB.isEHPad() && !MBB.isEntryBlock() && !MBB.hasEHPadSuccessor() &&
         all_of(MBB.instrs(),
                [](const MachineInstr &MI) { return canCopy(MI); });
}

/// Returns the prefix of the run at \p Target that is most worth copying.
static Candidate bestCopy(MachineBasicBlock &From, MachineBasicBlock &Target,
                          const BlockSizes &Sizes, const MachineLoopInfo &Loops,
                          const MachineBlockFrequencyInfo &MBFI) {
  const Triple &Machine = From.getParent()->getTarget().getTargetTriple();
  bool IsX86 = Machine.isX86();
  // On SPARC, a jump that cannot fill its delay slot takes two words.
  const int64_t ShortJump = IsX86 ? 2 : 4, LongJump = IsX86               ? 5
                                                      : Machine.isSPARC() ? 8
                                                                          : 4;
  // A short branch may no longer reach from the copy.
  const int64_t Widening = IsX86 ? 2 : 0;
  const MachineBranchProbabilityInfo &MBPI = *MBFI.getMBPI();
  auto Probability = [&](const MachineBasicBlock *A,
                         const MachineBasicBlock *B) {
    return toDouble(MBPI.getEdgeProbability(A, B));
  };
  double Jumps = MBFI.getBlockFreqRelativeToEntryBlock(&From) *
                 Probability(&From, &Target);

  Candidate Best, Next{&From, {}};
  uint64_t Bytes = 0;
  double StaysInRun = 1;
  for (MachineBasicBlock *MBB = &Target; Next.Run.size() < MaxBlocks;
       MBB = MBB->getNextNode()) {
    Bytes += Sizes[MBB->getNumber()] + (MBB->succ_size() == 2 ? Widening : 0);
    if (Bytes > MaxDispatchBytes || MBB == &From || !canCopy(*MBB))
      break;
    Next.Run.push_back(MBB);
    bool Continues = runsOffEnd(*MBB);
    StaysInRun *= Continues ? Probability(MBB, MBB->getNextNode()) : 0;
    if (Continues && !Branches(*MBB).Analyzable)
      break;
    // A copy that falls into the very block that it needs takes no jump back.
    bool NeedsJump = Continues && MBB->getNextNode() != From.getNextNode();
    Next.Growth = Bytes + (NeedsJump ? LongJump : 0) - ShortJump;
    Next.Value = Jumps * (1 - StaysInRun) / std::max<int64_t>(Next.Growth, 1);
    Next.IsDispatch =
        any_of(MBB->terminators(),
               [](const MachineInstr &MI) { return MI.isIndirectBranch(); }) &&
        Loops.getLoopFor(MBB) && Loops.getLoopFor(MBB)->contains(&From);
    if (Next.IsDispatch)
      Next.Value *= DispatchBonus;
    if ((Next.IsDispatch || Bytes <= MaxBytes) && StaysInRun < MaxStay &&
        (!Best.From || Next.Value > Best.Value))
      Best = Next;
    if (!Continues)
      break;
  }
  return Best;
}

static MachineBasicBlock &copyAfter(MachineBasicBlock &Original,
                                    MachineBasicBlock &Above) {
  MachineFunction &MF = *Original.getParent();
  MachineBasicBlock &Copy =
      *MF.CreateMachineBasicBlock(Original.getBasicBlock());
  MF.insert(std::next(Above.getIterator()), &Copy);
  Copy.setCallFrameSize(Original.getCallFrameSize());
  for (const auto &LiveIn : Original.liveins())
    Copy.addLiveIn(LiveIn);
  for (const MachineInstr &MI : Original)
    instrInfo(Copy).duplicate(Copy, Copy.end(), MI);
  for (auto *It = Original.succ_begin(); It != Original.succ_end(); ++It)
    Copy.copySuccessor(&Original, It);
  return Copy;
}

static void replaceJump(const Candidate &C) {
  MachineBasicBlock *Above = C.From;
  MachineBasicBlock *After = C.Run.back()->getNextNode();
  bool Continues = runsOffEnd(*C.Run.back());
  for (MachineBasicBlock *Original : C.Run) {
    MachineBasicBlock &Copy = copyAfter(*Original, *Above);
    Above->ReplaceUsesOfBlockWith(Original, &Copy);
    Above->updateTerminator(&Copy);
    Above = &Copy;
  }
  if (Branches(*Above).Analyzable)
    Above->updateTerminator(Continues ? After : nullptr);
}

/// Returns the blocks that stand before the last part of the prologue.
static SmallPtrSet<const MachineBasicBlock *, 8>
aheadOfPrologue(const MachineFunction &MF) {
  SmallPtrSet<const MachineBasicBlock *, 8> Ahead;
  bool HasPrologueBehind = false;
  for (const MachineBasicBlock &MBB : reverse(MF)) {
    if (HasPrologueBehind)
      Ahead.insert(&MBB);
    HasPrologueBehind = HasPrologueBehind || setsUpFrame(MBB);
  }
  return Ahead;
}

bool layline::duplicateJumpTargets(MachineFunction &MF, const BlockSizes &Sizes,
                                   const MachineLoopInfo &Loops,
                                   const MachineBlockFrequencyInfo &MBFI,
                                   unsigned Growth) {
  // On RISC-V, the unwind tables are right only if blocks without a frame keep
  // their places.
  if (MF.getTarget().getTargetTriple().isRISCV())
    return false;

  // Under -run-pass the code may still be in SSA form.
  if (!MF.getProperties().hasNoVRegs())
    return false;

  auto Ahead = aheadOfPrologue(MF);
  SmallVector<Candidate, 8> Candidates;
  for (MachineBasicBlock &MBB : MF) {
    Branches Ending(MBB);
    MachineBasicBlock *To = Ending.jumpTarget();
    // An asm goto may name the target too, and its operand is not a branch's.
    if (!To || (Ending.Otherwise && To == Ending.Taken) ||
        (MBB.mayHaveInlineAsmBr() && To->isInlineAsmBrIndirectTarget()))
      continue;
    Candidate C = bestCopy(MBB, *To, Sizes, Loops, MBFI);
    // No pass repairs the unwind table there. AArch64 may sign the return
    // address before a late prologue, and then every return has an epilogue.
    if (Ahead.contains(&MBB) &&
        any_of(make_pointee_range(C.Run), destroysFrame))
      continue;
    if (C.From && (C.Growth <= 0 || C.Value >= MinValue))
      Candidates.push_back(std::move(C));
  }
  sort(Candidates, [](const Candidate &A, const Candidate &B) {
    return std::pair(A.Value, B.From->getNumber()) >
           std::pair(B.Value, A.From->getNumber());
  });

  uint64_t Size = sum_of(Sizes);
  int64_t ForDispatch = std::max(Size, LeastInterpreter) * Growth / 100,
          ForOthers = BaseBudget + Size / BudgetDivisor;
  // A block whose jump is gone no longer ends as its candidates assumed.
  SmallPtrSet<const MachineBasicBlock *, 8> Rewritten;
  for (const Candidate &C : Candidates) {
    int64_t &Budget = C.IsDispatch ? ForDispatch : ForOthers;
    if (C.Growth > Budget || C.Run.front()->pred_size() == 1 ||
        Rewritten.contains(C.Run.back()))
      continue;
    Budget -= std::max<int64_t>(C.Growth, 0);
    LLVM_DEBUG(dbgs() << "copying " << printMBBReference(*C.Run.front())
                      << " after " << printMBBReference(*C.From) << "\n");
    ++NumCopied;
    replaceJump(C);
    Rewritten.insert(C.From);
  }
  return !Rewritten.empty();
}
