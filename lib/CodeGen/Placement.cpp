//===- Placement.cpp - Lay out a machine function -------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/CodeGen/Placement.h"
#include "layline/CodeGen/BlockGraph.h"
#include "layline/Estimate/Eligibility.h"
#include "layline/Layout/Score.h"
#include "llvm/CodeGen/MachineBlockFrequencyInfo.h"
#include "llvm/CodeGen/MachineBranchProbabilityInfo.h"
#include "llvm/CodeGen/MachineDominators.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineLoopInfo.h"
#include "llvm/CodeGen/MachineOptimizationRemarkEmitter.h"
#include "llvm/CodeGen/MachineSizeOpts.h"
#include "llvm/IR/EHPersonalities.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"
#include "llvm/Target/TargetMachine.h"
#include <numeric>

using namespace llvm;
using namespace layline;
using Field = DiagnosticInfoOptimizationBase::Argument;

/// Returns why no order but LLVM's is known to be correct, if that is so.
static std::optional<StringRef> whyUnsafe(const MachineFunction &MF) {
  const Function &F = MF.getFunction();
  if (MF.hasEHFunclets() ||
      (F.hasPersonalityFn() &&
       isScopedEHPersonality(classifyEHPersonality(F.getPersonalityFn()))))
    return "its exception funclets must stay contiguous";
  if (MF.hasWinCFI() && !MF.getFrameInfo().getSavePoints().empty())
    return "its Windows unwind codes need the prologue to come first";
  if (MF.getTarget().requiresStructuredCFG())
    return "the target needs structured control flow";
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
  Solver.Level = effortFor(MF.getTarget().getOptLevel());
  return solveLayout(Flow, Solver);
}

static void remarkLeftAlone(MachineFunction &MF, StringRef Reason) {
  MachineOptimizationRemarkEmitter(MF, nullptr).emit([&] {
    return MachineOptimizationRemarkMissed(RemarkPassName, "LeftAlone",
                                           MF.getFunction().getSubprogram(),
                                           &MF.front())
           << "kept LLVM's layout of " << Field("Function", MF.getName())
           << ": " << Field("Reason", Reason);
  });
}

static void remarkReordered(MachineFunction &MF,
                            MachineBlockFrequencyInfo &MBFI,
                            const FlowGraph &Flow, const Order &New,
                            const ScoreModel &Model) {
  MachineOptimizationRemarkEmitter(MF, &MBFI).emit([&] {
    auto PerCall = [&](StringRef Key, double Score) {
      return Field(
          Key,
          formatv("{0:F2}", Score / MBFI.getEntryFreq().getFrequency()).str());
    };
    Order Old(New.size());
    std::iota(Old.begin(), Old.end(), 0);
    return MachineOptimizationRemark(RemarkPassName, "Reordered",
                                     MF.getFunction().getSubprogram(),
                                     &MF.front())
           << "reordered " << Field("Function", MF.getName())
           << ": score per call "
           << PerCall("OldScore", score(Flow, Old, Model)) << " -> "
           << PerCall("NewScore", score(Flow, New, Model)) << ", at most "
           << PerCall("Bound", scoreUpperBound(Flow, Model));
  });
}

bool BlockPlacer::reorder(MachineFunction &MF, ProfileSummaryInfo *PSI) {
  // With the entry first, two blocks have one order.
  if (Options.Kind == Scheduler::Normal || MF.size() < 3 ||
      MF.getTarget().getOptLevel() == CodeGenOptLevel::None)
    return false;
  auto LeaveAlone = [&](StringRef Reason) {
    remarkLeftAlone(MF, Reason);
    return false;
  };
  if (MF.getFunction().hasOptNone())
    return LeaveAlone("it is not to be optimised");
  if (std::optional<StringRef> Reason = whyUnsafe(MF))
    return LeaveAlone(*Reason);

  // LLVM's placement has just invalidated these. Computing them here spares
  // the many functions that returned above.
  MachineDominatorTree Dominators(MF);
  MachineLoopInfo Loops(Dominators);
  MachineBranchProbabilityInfo MBPI;
  MachineBlockFrequencyInfo MBFI(MF, MBPI, Loops);
  if (Options.Kind == Scheduler::ExtTSP &&
      shouldOptimizeForSize(&MF, PSI, &MBFI))
    return LeaveAlone("it is optimised for size");

  BlockGraph Graph(MF, Sizer.measure(MF), MBFI);
  if (isBeyondBranchRange(MF, Graph.flow()))
    return LeaveAlone("it is too large for the target's branches");
  Order New = chooseOrder(MF, Graph.flow(), Options);
  if (is_sorted(New))
    return LeaveAlone("no better order was found");

  remarkReordered(MF, MBFI, Graph.flow(), New, Options.Solver.Model);
  Graph.apply(New);
  realignBlocks(MF, Loops, MBFI, PSI, Options.Alignment);
  return true;
}

void BlockPlacer::printSizes(const MachineFunction &MF) {
  BlockSizes Sizes = Sizer.measure(MF);
  std::string Line = "layline-sizes:";
  for (const MachineBasicBlock &MBB : MF)
    Line += " " + std::to_string(Sizes[MBB.getNumber()]);
  errs() << Line + " in " + MF.getName() + "\n";
}

bool BlockPlacer::run(MachineFunction &MF, ProfileSummaryInfo *PSI) {
  bool Changed = reorder(MF, PSI);
  if (Options.PrintSizes)
    printSizes(MF);
  return Changed;
}
