//===- Placement.cpp - Lay out a machine function -------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/CodeGen/Placement.h"
#include "Remarks.h"
#include "layline/CodeGen/BlockGraph.h"
#include "layline/CodeGen/Duplication.h"
#include "layline/CodeGen/Frequencies.h"
#include "layline/CodeGen/Prologue.h"
#include "layline/CodeGen/Splitting.h"
#include "layline/CodeGen/TailCalls.h"
#include "layline/Support/Control.h"
#include "layline/Support/Eligibility.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/CodeGen/MachineSizeOpts.h"
#include "llvm/IR/EHPersonalities.h"
#include "llvm/Support/Debug.h"
#include "llvm/Support/InterleavedRange.h"
#include "llvm/Support/xxhash.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace layline;

#define DEBUG_TYPE "layline-place"

STATISTIC(NumReordered, "Functions whose blocks were reordered");
STATISTIC(NumSplit, "Functions split into a hot and a cold part");
STATISTIC(NumRepaired, "Functions that LLVM's order would not let unwind");

/// Returns why no order but LLVM's is known to be correct, if that is so.
static std::optional<StringRef> whyUnsafe(const MachineFunction &MF) {
  const Function &F = MF.getFunction();
  if (MF.hasEHFunclets() ||
      (F.hasPersonalityFn() &&
       isScopedEHPersonality(classifyEHPersonality(F.getPersonalityFn()))))
    return "its exception funclets must stay contiguous";
  if (MF.hasBBSections())
    return "it is already split into sections";
  return whyBranchesMayNotReach(F);
}

/// SPARC's longest branch spans 8 MiB, and LLVM lets one overflow in silence.
/// Jumps that placement and branch relaxation add can take up the other half.
static bool isBeyondBranchRange(const MachineFunction &MF,
                                const FlowGraph &Flow) {
  constexpr uint64_t MaxSize = 4 << 20;
  constexpr uint64_t MaxGrowthPerBlock = 16;
  return !MF.getTarget().getTargetTriple().isX86() &&
         sum_of(Flow.Sizes) + MaxGrowthPerBlock * MF.size() > MaxSize;
}

static Effort effortFor(CodeGenOptLevel Level) {
  if (Level == CodeGenOptLevel::Aggressive)
    return Effort::High;
  return Level == CodeGenOptLevel::Default ? Effort::Normal : Effort::Low;
}

static Order chooseOrder(const MachineFunction &MF, const FlowGraph &Flow,
                         const PlacementOptions &Options) {
  if (Options.Kind == Scheduler::Random)
    return shuffledOrder(Flow.Sizes.size(),
                         Options.Seed ^ xxh3_64bits(MF.getName()));
  SolverOptions Solver = Options.Solver;
  Solver.Level =
      Options.Level.value_or(effortFor(MF.getTarget().getOptLevel()));
  return solveLayout(Flow, Solver);
}

static bool place(MachineFunction &MF, const PlacementOptions &Options,
                  const PrologueConstraint &Constraint, BlockSizer &Sizer,
                  ProfileSummaryInfo *PSI) {
  // With the entry first, two blocks have one order, and no jump to remove.
  if (Options.Kind == Scheduler::Normal || MF.size() < 3 ||
      MF.getTarget().getOptLevel() == CodeGenOptLevel::None)
    return false;
  PlacementRemarks Remarks(MF, Sizer);
  auto LeaveAlone = [&](StringRef Reason) {
    Remarks.leftAlone(Reason);
    return false;
  };
  if (std::optional<StringRef> Reason = whyOff(MF.getFunction()))
    return LeaveAlone(*Reason);
  if (std::optional<StringRef> Reason = whyUnsafe(MF))
    return LeaveAlone(*Reason);

  // Computing these only here spares the many functions that returned above.
  MachineFrequencies Frequencies(MF);
  const MachineLoopInfo &Loops = Frequencies.Loops;
  MachineBlockFrequencyInfo &MBFI = Frequencies.Blocks;
  bool ForSize = controlOf(MF.getFunction()) != Control::Force &&
                 shouldOptimizeForSize(&MF, PSI, &MBFI);
  if (ForSize && Options.Kind == Scheduler::ExtTSP)
    return LeaveAlone("it is optimised for size");

  BlockSizes Sizes = Sizer.measure(MF);
  BlockGraph Graph(MF, Sizes, MBFI);
  if (isBeyondBranchRange(MF, Graph.flow()))
    return LeaveAlone("it is too large for the target's branches");
  Order New = chooseOrder(MF, Graph.flow(), Options);
  MachineBasicBlock *FirstCold =
      Options.Split ? moveColdLast(Graph, MBFI, New) : nullptr;
  Constraint.enforce(Graph, New);

  Remarks.before(Graph, New, Options.Solver.Model, MBFI);
  bool Changed = !is_sorted(New);
  LLVM_DEBUG(dbgs() << MF.getName() << ": order " << interleaved(New) << "\n");
  if (Changed) {
    ++NumReordered;
    Graph.apply(New);
    // What is worth copying in a loop depends on the jumps that it has now.
    if (!Loops.empty())
      Sizes = Sizer.measure(MF);
  }
  Changed |= realignBlocks(MF, Loops, MBFI, PSI, Options.Alignment);
  if (Options.Growth && !ForSize)
    Changed |= duplicateJumpTargets(MF, Sizes, Loops, MBFI, Options.Growth);
  if (FirstCold) {
    std::optional<StringRef> Reason = whyNotSplit(MF, Options.LLVMSplits);
    if (Reason)
      Remarks.notSplit(*Reason);
    else
      splitAt(*FirstCold);
    NumSplit += !Reason;
    Changed |= !Reason;
  }
  Remarks.after();
  return Changed;
}

/// Returns true if the order of \p MF may differ from stock LLVM's, through our
/// weights or our placement.
static bool mayDiffer(const MachineFunction &MF,
                      const PlacementOptions &Options) {
  const Function &F = MF.getFunction();
  return (Options.HasOurWeights || Options.Kind != Scheduler::Normal) &&
         !whyOff(F) && !favoursSize(F) && !whyUnsafe(MF);
}

bool layline::preparePlacement(MachineFunction &MF,
                               const PlacementOptions &Options) {
  if (MF.size() < 3 || !mayDiffer(MF, Options))
    return false;
  bool Changed = pinPrologue(MF);
  if (Options.Kind != Scheduler::Normal && !MF.getFunction().hasOptSize())
    Changed |= foldLikelierTailCalls(MF);
  return Changed;
}

/// LLVM's own placement does not mind the prologue either, and our weights can
/// lead it to an order that its own would not.
static bool repairUnwinding(MachineFunction &MF,
                            const PlacementOptions &Options,
                            const PrologueConstraint &Constraint,
                            BlockSizer &Sizer) {
  if (Constraint.isMetBy(MF) || !mayDiffer(MF, Options))
    return false;
  MachineFrequencies Frequencies(MF);
  BlockGraph Graph(MF, Sizer.measure(MF), Frequencies.Blocks);
  Order Nodes = identityOrder(Graph.flow().Sizes.size());
  Constraint.enforce(Graph, Nodes);
  if (is_sorted(Nodes))
    return false;
  ++NumRepaired;
  Graph.apply(Nodes);
  return true;
}

static void printSizes(const MachineFunction &MF, const BlockSizes &Sizes) {
  std::string Line = "layline-sizes:";
  for (const MachineBasicBlock &MBB : MF)
    Line += " " + std::to_string(Sizes[MBB.getNumber()]);
  errs() << Line + " in " + MF.getName() + "\n";
}

bool BlockPlacer::run(MachineFunction &MF, const PlacementOptions &Options,
                      ProfileSummaryInfo *PSI) {
  Sizer.setModel(Options.Sizes);
  bool Changed = unpinPrologue(MF);
  PrologueConstraint Constraint(MF);
  Changed |= repairUnwinding(MF, Options, Constraint, Sizer);
  Changed |= place(MF, Options, Constraint, Sizer, PSI);
  if (Options.PrintSizes)
    printSizes(MF, Sizer.measure(MF));
  return Changed;
}
