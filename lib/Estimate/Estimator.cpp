//===- Estimator.cpp - Where control will flow ----------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Estimate/Estimator.h"
#include "Classic.h"
#include "Learned.h"
#include "layline/Estimate/Eligibility.h"
#include "layline/Estimate/FunctionFacts.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ProfDataUtils.h"
#include "llvm/Support/FormatVariadic.h"
#include <cmath>

using namespace llvm;
using namespace layline;

bool layline::isChoice(const Instruction &I) {
  if (const auto *Select = dyn_cast<SelectInst>(&I))
    return !Select->getCondition()->getType()->isVectorTy() &&
           !Select->getType()->isIntegerTy(1);
  return isa<BranchInst, SwitchInst, IndirectBrInst>(I) &&
         I.getNumSuccessors() > 1;
}

static void remarkNotEstimated(const Function &F, StringRef Reason) {
  if (F.size() > 1 &&
      OptimizationRemarkEmitter::allowExtraAnalysis(F, RemarkPassName))
    F.getContext().diagnose(
        OptimizationRemarkMissed(RemarkPassName, "NotEstimated", &F)
        << "kept LLVM's branch probabilities in "
        << ore::NV("Function", F.getName()) << ": "
        << ore::NV("Reason", Reason));
}

using ChoiceVisitor = function_ref<void(const FunctionFacts &, Function &,
                                        ArrayRef<Instruction *> Choices)>;

/// Visits each function with its choices that have no weights or hint yet.
static void forOpenChoices(Module &M, ChoiceVisitor Visit) {
  SmallVector<Instruction *, 64> Choices;
  for (Function &F : M) {
    if (F.isDeclaration())
      continue;
    if (std::optional<StringRef> Reason = whyNotEstimate(F)) {
      remarkNotEstimated(F, *Reason);
      continue;
    }
    Choices.clear();
    for (Instruction &I : instructions(F))
      if (isChoice(I) && !hasBranchWeightMD(I) &&
          !I.hasMetadata(LLVMContext::MD_unpredictable))
        Choices.push_back(&I);
    if (Choices.empty())
      continue;
    FunctionFacts Facts(F);
    erase_if(Choices, [&](const Instruction *I) {
      return !Facts.Dominators.isReachableFromEntry(I->getParent());
    });
    Visit(Facts, F, Choices);
  }
}

/// Returns true if one way of a branch is rarer than the other for certain.
static bool isSettled(const Instruction &I, const FunctionFacts &Facts) {
  return isa<BranchInst>(I) &&
         Facts.rarity(*I.getSuccessor(0)) != Facts.rarity(*I.getSuccessor(1));
}

/// Weights override LLVM's own treatment of cold and unreachable code, so they
/// have to carry it.
static void demoteRareSuccessors(const Instruction &Terminator,
                                 const FunctionFacts &Facts, Prediction &P) {
  // The odds that __builtin_expect gives.
  constexpr double RareShare = 1.0 / 2000;
  Rarity Least = Rarity::Impossible;
  for (const BasicBlock *To : successors(&Terminator))
    Least = std::min(Least, Facts.rarity(*To));

  double UsualSum = 0;
  for (auto [To, Share] : zip(successors(&Terminator), P.Probabilities))
    if (Facts.rarity(*To) == Least)
      UsualSum += Share;

  for (auto [To, Share] : zip(successors(&Terminator), P.Probabilities)) {
    Rarity Kind = Facts.rarity(*To);
    if (Kind == Least)
      continue;
    Share = Kind == Rarity::Impossible
                ? 0
                : UsualSum * RareShare / (P.Probabilities.size() - 1);
    if (P.Probabilities.size() == 2)
      P.Reason = Kind == Rarity::Cold ? "cold-call" : "no-return";
  }
  double Sum = sum_of(P.Probabilities);
  for (double &Share : P.Probabilities)
    Share /= Sum;
}

void layline::observeModule(
    Module &M,
    function_ref<void(Instruction &, const ChoiceEvidence &)> Report) {
  ModuleFacts Shared(M);
  forOpenChoices(M, [&](const FunctionFacts &Facts, Function &F,
                        ArrayRef<Instruction *> Choices) {
    Observer Observe(F, Facts, Shared);
    for (Instruction *I : Choices)
      if (!isSettled(*I, Facts))
        Report(*I, gatherEvidence(*I, Observe));
  });
}

void layline::predictModule(Module &M, EstimatorKind Kind,
                            PredictionCallback Report) {
  if (Kind == EstimatorKind::LLVM)
    return;
  std::optional<ModuleFacts> Shared;
  if (Kind == EstimatorKind::Learned)
    Shared.emplace(M);
  forOpenChoices(M, [&](const FunctionFacts &Facts, Function &F,
                        ArrayRef<Instruction *> Choices) {
    std::optional<Observer> Observe;
    if (Shared)
      Observe.emplace(F, Facts, *Shared);
    for (Instruction *I : Choices) {
      Prediction P;
      if (Observe && !isSettled(*I, Facts))
        P = predictLearned(*I, gatherEvidence(*I, *Observe));
      else if (!I->isTerminator())
        continue;
      else if (Kind == EstimatorKind::WuLarus)
        P = predictWuLarus(*I, Facts);
      else
        P = predictUniform(*I, Facts);
      if (I->isTerminator())
        demoteRareSuccessors(*I, Facts, P);
      Report(*I, P);
    }
  });
}

static void remarkPrediction(const Instruction &I, const Prediction &P) {
  const double *Likeliest = max_element(P.Probabilities);
  OptimizationRemarkAnalysis Remark(RemarkPassName, "Prediction", &I);
  Remark << "way "
         << ore::NV("Way", unsigned(Likeliest - P.Probabilities.begin() + 1))
         << " of " << ore::NV("Ways", unsigned(P.Probabilities.size()))
         << " has probability "
         << ore::NV("Percent", formatv("{0:F1}", 100 * *Likeliest).str())
         << "%: " << ore::NV("Reason", P.Reason);
  I.getContext().diagnose(Remark);
}

bool layline::estimateModule(Module &M, EstimatorKind Kind) {
  // Each distinct set of weights is a metadata node that lives as long as the
  // context, so they are no finer than need be.
  constexpr double Resolution = 1 << 11;
  bool WantsRemarks = OptimizationRemarkEmitter::allowExtraAnalysis(
      M.getContext(), RemarkPassName);
  bool Changed = false;
  predictModule(M, Kind, [&](Instruction &I, const Prediction &P) {
    SmallVector<uint32_t, 2> Weights;
    double Scale =
        Resolution * std::min<size_t>(P.Probabilities.size(), 1 << 19);
    for (double Share : P.Probabilities)
      Weights.push_back(std::ceil(Share * Scale));
    setBranchWeights(I, Weights, /*IsExpected=*/false);
    if (WantsRemarks)
      remarkPrediction(I, P);
    Changed = true;
  });
  return Changed;
}
