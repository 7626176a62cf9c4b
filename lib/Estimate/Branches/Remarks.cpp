//===- Remarks.cpp - Say what was predicted, and why ----------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Remarks.h"
#include "layline/Estimate/Rules/Rules.h"
#include "layline/Support/Eligibility.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace layline;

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
static auto sharesByBlock(const Instruction &Branch, ArrayRef<double> Shares) {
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

StringRef layline::meaningOf(StringRef Reason) {
  for (const Rule &Each : rules())
    if (Each.Name == Reason)
      return Each.Meaning;
  return StringSwitch<StringRef>(Reason)
      .Case(ModelReason, "The learned model guessed, as no rule applies")
      .Case("cold-call", "The other way calls a function that is marked cold")
      .Case("no-return", "The other way throws, or ends the program")
      .Case("tight-loop", "A short loop is taken to go on, since the opposite "
                          "guess is costly when it is wrong")
      .Case("no-evidence", "Only the callers know, so neither way is favoured")
      .Case("coin-toss", "The test goes at random, as in a search")
      .Case("loop", "A loop mostly goes on")
      .Case("even", "Nothing favours either way")
      .Default("One of Ball and Larus's heuristics, by that name");
}
