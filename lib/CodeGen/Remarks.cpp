//===- Remarks.cpp - Say what placement did, and why ----------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Remarks.h"
#include "Branches.h"
#include "layline/Estimate/Detail.h"
#include "layline/Estimate/Eligibility.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/CodeGen/MachineBlockFrequencyInfo.h"
#include "llvm/CodeGen/MachineBranchProbabilityInfo.h"
#include "llvm/CodeGen/MachineDominators.h"
#include "llvm/CodeGen/MachineLoopInfo.h"
#include "llvm/CodeGen/MachineOptimizationRemarkEmitter.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Function.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace layline;
using Field = DiagnosticInfoOptimizationBase::Argument;

static bool remarksAreOn(MachineFunction &MF) {
  return MachineOptimizationRemarkEmitter(MF, nullptr)
      .allowExtraAnalysis(RemarkPassName);
}

/// Starts a remark with \p Verb and the name of the function.
template <typename RemarkT>
static RemarkT about(MachineFunction &MF, StringRef Name, StringRef Verb) {
  return RemarkT(RemarkPassName, Name, MF.getFunction().getSubprogram(),
                 &MF.front())
         << Verb << " " << Field("Function", MF.getName()) << ": ";
}

static MachineOptimizationRemarkMissed keptLayout(MachineFunction &MF,
                                                  StringRef Reason) {
  return about<MachineOptimizationRemarkMissed>(MF, "LeftAlone",
                                                "kept LLVM's layout of")
         << Field("Reason", Reason);
}

void PlacementRemarks::leftAlone(StringRef Reason) {
  if (remarksAreOn(MF))
    MF.getFunction().getContext().diagnose(keptLayout(MF, Reason));
}

void PlacementRemarks::notSplit(StringRef Reason) {
  if (remarksAreOn(MF))
    MF.getFunction().getContext().diagnose(
        about<MachineOptimizationRemarkMissed>(MF, "NotSplit", "did not split")
        << Field("Reason", Reason));
}

static Field decimal(StringRef Key, double Value) {
  return {Key, formatv("{0:F2}", Value).str()};
}

/// Frequencies span many orders of magnitude, and none is known precisely.
static Field rough(StringRef Key, double Value) {
  Field Result(Key, "");
  raw_string_ostream(Result.Val) << format("%.3g", Value);
  return Result;
}

/// Returns the lines of the function's own source that \p MBB has code for.
/// Inlined code belongs to the line of its call.
static SmallSetVector<unsigned, 8> linesOf(const MachineBasicBlock &MBB) {
  const DISubprogram *Source = MBB.getParent()->getFunction().getSubprogram();
  SmallSetVector<unsigned, 8> Lines;
  for (const MachineInstr &MI : MBB) {
    const DILocation *At = MI.getDebugLoc();
    if (!At || !Source || MI.isMetaInstruction())
      continue;
    while (At->getInlinedAt())
      At = At->getInlinedAt();
    if (At->getLine() && At->getFilename() == Source->getFilename())
      Lines.insert(At->getLine());
  }
  return Lines;
}

static uint64_t paddingBefore(const MachineBasicBlock &MBB, uint64_t Offset) {
  uint64_t Padding = offsetToAlignment(Offset, MBB.getAlignment());
  unsigned Limit = MBB.getMaxBytesForAlignment();
  return Limit && Padding > Limit ? 0 : Padding;
}

static double perCall(double Count, const MachineBlockFrequencyInfo &MBFI) {
  return Count / MBFI.getEntryFreq().getFrequency();
}

PlacementRemarks::Snapshot
PlacementRemarks::snapshot(const FlowGraph &Flow, const BlockSizes &Sizes,
                           const MachineBlockFrequencyInfo &MBFI) const {
  Snapshot S;
  S.Score = perCall(score(Flow, identityOrder(Flow.Sizes.size()), Model), MBFI);
  bool Detailed = wantsDetail(*MF.getFunction().getParent());
  // A block is known by its old position. Copies are numbered after those.
  auto Ids = OldPositions;
  for (const MachineBasicBlock &MBB : MF)
    Ids.try_emplace(&MBB, Ids.size());

  for (MachineBasicBlock &MBB : MF) {
    BlockFrequency Frequency = MBFI.getBlockFreq(&MBB);
    S.Bytes += paddingBefore(MBB, S.Bytes);
    if (Detailed) {
      append_values(S.Blocks, Field("Block", Ids[&MBB]),
                    Field("Offset", S.Bytes),
                    Field("Size", Sizes[MBB.getNumber()]),
                    rough("Runs", perCall(Frequency.getFrequency(), MBFI)));
      for (unsigned Line : linesOf(MBB))
        S.Blocks.emplace_back("Line", Line);
    }
    S.Bytes += Sizes[MBB.getNumber()];

    const MachineBasicBlock *Next =
        runsOffEnd(MBB) ? MBB.getNextNode() : nullptr;
    for (auto It = MBB.succ_begin(); It != MBB.succ_end(); ++It) {
      // It is the unwinder that goes to a landing pad.
      if (*It == Next || (*It)->isEHPad())
        continue;
      double Taken = perCall(
          (Frequency * MBB.getSuccProbability(It)).getFrequency(), MBFI);
      S.Jumps += Taken;
      if (Detailed)
        append_values(S.Blocks, Field("JumpTo", Ids[*It]),
                      rough("Taken", Taken));
    }
  }
  return S;
}

void PlacementRemarks::before(const BlockGraph &Graph, const Order &New,
                              const ScoreModel &Model,
                              MachineBlockFrequencyInfo &MBFI) {
  if (!remarksAreOn(MF))
    return;
  this->Model = Model;
  Reordered = !is_sorted(New);
  for (const MachineBasicBlock &MBB : MF)
    OldPositions.try_emplace(&MBB, OldPositions.size());
  Old = snapshot(Graph.flow(), Sizer.measure(MF), MBFI);
}

void PlacementRemarks::after() {
  if (!Old)
    return;
  // A copy takes over part of the frequency of its original.
  MachineDominatorTree Dominators(MF);
  MachineLoopInfo Loops(Dominators);
  MachineBranchProbabilityInfo MBPI;
  MachineBlockFrequencyInfo MBFI(MF, MBPI, Loops);
  BlockSizes Sizes = Sizer.measure(MF);
  BlockGraph Graph(MF, Sizes, MBFI);
  Snapshot New = snapshot(Graph.flow(), Sizes, MBFI);
  double Bound =
      std::max(New.Score, perCall(scoreUpperBound(Graph.flow(), Model), MBFI));
  double Gap = Bound > 0 ? 100 * (1 - New.Score / Bound) : 0;

  auto Emit = [&](auto Remark) {
    Remark << "score per call " << decimal("OldScore", Old->Score) << " -> "
           << decimal("NewScore", New.Score) << ", within "
           << decimal("Gap", Gap) << "% of the best possible; jumps per call "
           << decimal("OldJumps", Old->Jumps) << " -> "
           << decimal("NewJumps", New.Jumps)
           << DiagnosticInfoOptimizationBase::setExtraArgs()
           << Field("OldBytes", Old->Bytes) << Field("NewBytes", New.Bytes);
    for (const Field &F : concat<Field>(Old->Blocks, New.Blocks))
      Remark << F;
    MF.getFunction().getContext().diagnose(Remark);
  };
  if (Reordered)
    Emit(about<MachineOptimizationRemark>(MF, "Reordered", "reordered"));
  else if (MF.size() > OldPositions.size())
    Emit(about<MachineOptimizationRemark>(MF, "Copied", "copied blocks in"));
  else
    Emit(keptLayout(MF, "no better order was found") << "; ");
}
