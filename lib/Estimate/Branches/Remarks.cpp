//===- Remarks.cpp - Say what was predicted, and why ----------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Remarks.h"
#include "layline/Estimate/Branches/Detail.h"
#include "layline/Support/Eligibility.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/BlockFrequencyInfo.h"
#include "llvm/Analysis/BranchProbabilityInfo.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ProfDataUtils.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace layline;

static constexpr StringLiteral DetailMark = "layline.detail";

void layline::remarkNotEstimated(const Function &F, StringRef Reason) {
  if (F.size() > 1 &&
      OptimizationRemarkEmitter::allowExtraAnalysis(F, RemarkPassName))
    F.getContext().diagnose(
        OptimizationRemarkMissed(RemarkPassName, "NotEstimated", &F)
        << "kept LLVM's branch probabilities in "
        << ore::NV("Function", F.getName()) << ": "
        << ore::NV("Reason", Reason));
}

/// Returns the location of \p I for someone who reads the source at \p From:
/// for code that was inlined there, that is the call site.
static const DILocation *placeOf(const Instruction &I, const DILocation &From) {
  const DILocation *Place = I.getDebugLoc();
  if (!Place || isa<PHINode>(I) || I.isLifetimeStartOrEnd())
    return nullptr;
  for (const DILocation *Call = Place; Call; Call = Call->getInlinedAt())
    if (Call->getInlinedAt() == From.getInlinedAt())
      Place = Call;
  return Place->getLine() ? Place : nullptr;
}

/// Returns where the code at \p To begins. The optimiser moves instructions
/// about, so that is the first line below the branch, if \p To has any.
static const DILocation *startOf(const BasicBlock *To, const DILocation &From) {
  auto Rank = [&](const DILocation &L) {
    return std::tuple(L.getInlinedAt() != From.getInlinedAt(),
                      L.getLine() <= From.getLine(), L.getLine(),
                      L.getColumn());
  };
  const DILocation *Start = nullptr;
  // Blocks that only join values have no line of their own.
  constexpr unsigned MaxHops = 4;
  for (unsigned Hop = 0; To && !Start && Hop < MaxHops;
       ++Hop, To = To->getUniqueSuccessor())
    for (const Instruction &I : *To)
      if (const DILocation *Place = placeOf(I, From))
        if (!Start || Rank(*Place) < Rank(*Start))
          Start = Place;
  return Start;
}

/// Names a successor of \p Branch by its place in the source, if it has one.
static ore::NV destination(const Instruction &Branch, const BasicBlock &To) {
  const DILocation *From = Branch.getDebugLoc();
  const DILocation *Start = From ? startOf(&To, *From) : nullptr;
  if (!Start) {
    auto All = successors(&Branch);
    auto Index = std::distance(All.begin(), find(All, &To));
    return {"To", To.hasName() ? ("block " + To.getName()).str()
                               : formatv("successor {0}", Index + 1).str()};
  }
  ore::NV Result("To", formatv("line {0}", Start->getLine()).str());
  if (Start->getFilename() != From->getFilename())
    Result.Val += (" of " + sys::path::filename(Start->getFilename())).str();
  else if (Start->getLine() == From->getLine())
    Result.Val += formatv(", column {0}", Start->getColumn());
  Result.Loc = DebugLoc(Start);
  return Result;
}

/// Adds up the shares of the cases that lead to the same block.
template <typename RangeT>
static auto sharesByBlock(const Instruction &Branch, const RangeT &Shares) {
  SmallMapVector<const BasicBlock *, double, 2> Sums;
  for (auto [To, Share] : zip(successors(&Branch), Shares))
    Sums[To] += Share;
  return Sums;
}

void layline::remarkPrediction(const Instruction &I, const Prediction &P) {
  if (!OptimizationRemarkEmitter::allowExtraAnalysis(I.getContext(),
                                                     RemarkPassName))
    return;
  OptimizationRemarkAnalysis Remark(
      RemarkPassName, I.isTerminator() ? "Prediction" : "SelectPrediction", &I);
  double Probability;
  if (I.isTerminator()) {
    auto Sums = sharesByBlock(I, P.Probabilities);
    auto Likeliest = *max_element(Sums, less_second());
    Probability = Likeliest.second;
    Remark << "goes to " << destination(I, *Likeliest.first);
  } else {
    bool First = P.Probabilities[0] >= P.Probabilities[1];
    Probability = P.Probabilities[First ? 0 : 1];
    Remark << "selects its " << ore::NV("Value", First ? "first" : "second")
           << " value";
  }
  Remark << " with probability "
         << ore::NV("Percent", formatv("{0:F1}", 100 * Probability).str())
         << "%: " << ore::NV("Reason", P.Reason);
  I.getContext().diagnose(Remark);
}

static void remarkCounts(Function &F) {
  DominatorTree Dominators(F);
  LoopInfo Loops(Dominators);
  BranchProbabilityInfo BPI(F, Loops);
  BlockFrequencyInfo BFI(F, BPI, Loops);
  for (const BasicBlock &BB : F) {
    const Instruction &Branch = *BB.getTerminator();
    // Weights are only ratios once a branch has been inlined or scaled.
    uint64_t Runs = BFI.getBlockProfileCount(&BB).value_or(0);
    SmallVector<uint32_t, 2> Weights;
    if (!Runs || !isBranchOrSelect(Branch) ||
        !extractBranchWeights(Branch, Weights))
      continue;
    double Total = std::max(sum_of(Weights, 0.0), 1.0);
    OptimizationRemarkAnalysis Remark(RemarkPassName, "Counts", &Branch);
    Remark << "in the profile";
    for (auto [To, Weight] : sharesByBlock(Branch, Weights))
      Remark << ", goes to " << destination(Branch, *To) << " "
             << ore::NV("Count", formatv("{0:F0}", Runs * Weight / Total).str())
             << " times";
    F.getContext().diagnose(Remark);
  }
}

void layline::recordDetail(Module &M) {
  M.getOrInsertNamedMetadata(DetailMark);
  for (Function &F : M)
    if (!F.isDeclaration() && F.hasProfileData())
      remarkCounts(F);
}

bool layline::wantsDetail(const Module &M) {
  return M.getNamedMetadata(DetailMark);
}
