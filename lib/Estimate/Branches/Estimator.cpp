//===- Estimator.cpp - Branch weights without a profile -------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Estimate/Branches/Estimator.h"
#include "Classic.h"
#include "Hedges.h"
#include "Remarks.h"
#include "layline/Estimate/Features/EarlyEvidence.h"
#include "layline/Estimate/Features/Observer.h"
#include "layline/Estimate/Model/Model.h"
#include "layline/Estimate/Rules/CoinTosses.h"
#include "layline/Estimate/Rules/Rules.h"
#include "layline/Support/Eligibility.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ProfDataUtils.h"
#include "llvm/Support/Debug.h"
#include <cmath>

using namespace llvm;
using namespace layline;

#define DEBUG_TYPE "layline-estimate"

STATISTIC(NumWeighted, "Number of branches and selects given weights");
STATISTIC(NumHedged, "Number of predictions that were hedged");

static bool needsPrediction(const Instruction &I) {
  return isBranchOrSelect(I) && !hasBranchWeightMD(I) &&
         !I.hasMetadata(LLVMContext::MD_unpredictable);
}

static auto branchesToPredict(Function &F, const FunctionFacts &Facts) {
  return make_filter_range(instructions(F), [&Facts](const Instruction &I) {
    return needsPrediction(I) &&
           Facts.Dominators.isReachableFromEntry(I.getParent());
  });
}

static BranchEvidence gatherEvidence(const Instruction &I, Observer &Observe) {
  BranchEvidence Known;
  if (isa<SwitchInst, IndirectBrInst>(I)) {
    Observe.observeCases(I, [&](const BasicBlock &To, const Observation &O) {
      Known.Parts.push_back({O, {}});
      Known.Targets.push_back(&To);
    });
  } else {
    const auto *Branch = dyn_cast<BranchInst>(&I);
    Condition C(Branch ? *Branch->getCondition() : *I.getOperand(0));
    Observation Late = Observe.observeTwoWay(I, C);
    Known.Parts.push_back({Late, earlyEvidence(I, Late)});
    Known.PassesIfTrue = C.PassesIfTrue;
  }
  for_each(Known.Parts, applyRules);
  return Known;
}

/// Predicts \p I by the model, within the caps of the rules.
static Prediction predictLearned(const Instruction &I,
                                 const BranchEvidence &Known) {
  Prediction Result{{}, ModelReason};
  for (const Evidence &E : Known.Parts)
    if (RuleId Id = E.Late.Context.Rule; Id != RuleId::None)
      Result.Reason = rules()[indexOf(Id)].Name;

  SmallVector<double, 2> Shares = Model::builtIn().predict(Known.Parts);
  if (Known.Targets.empty()) {
    double True = Known.PassesIfTrue ? Shares[0] : 1 - Shares[0];
    Result.Probabilities = {True, 1 - True};
    return Result;
  }
  // Edges to the same block divide its share.
  SmallDenseMap<const BasicBlock *, double, 16> NumEdges, PerEdge;
  for (const BasicBlock *To : successors(&I))
    ++NumEdges[To];
  for (auto [To, Share] : zip_equal(Known.Targets, Shares))
    PerEdge[To] = Share / NumEdges[To];
  for (const BasicBlock *To : successors(&I))
    Result.Probabilities.push_back(PerEdge[To]);
  return Result;
}

/// LLVM stops applying its own heuristics for cold and unreachable code to a
/// branch that has weights, so the weights have to include them.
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
    function_ref<void(Instruction &, const BranchEvidence &)> Report) {
  ModuleFacts Shared(M);
  for (Function &F : make_filter_range(M, mayEstimate)) {
    if (none_of(instructions(F), needsPrediction))
      continue;
    FunctionFacts Facts(F);
    Observer Observe(F, Facts, Shared);
    for (Instruction &I : branchesToPredict(F, Facts))
      if (!Facts.isSettled(I))
        Report(I, gatherEvidence(I, Observe));
  }
}

Predictor::Predictor() = default;
Predictor::~Predictor() = default;

void Predictor::predict(Function &F, const FunctionFacts &Facts,
                        EstimatorKind Kind, bool WithSelects,
                        PredictionCallback Report) {
  if (Kind == EstimatorKind::LLVM)
    return;
  std::optional<Observer> Observe;
  for (Instruction &I : branchesToPredict(F, Facts)) {
    if (!I.isTerminator() && (!WithSelects || Kind != EstimatorKind::Learned))
      continue;
    Prediction P;
    if (Kind == EstimatorKind::Learned && !Facts.isSettled(I)) {
      if (!Shared)
        Shared = std::make_unique<ModuleFacts>(*F.getParent());
      if (!Observe)
        Observe.emplace(F, Facts, *Shared);
      P = predictLearned(I, gatherEvidence(I, *Observe));
    } else if (Kind == EstimatorKind::WuLarus) {
      P = predictWuLarus(I, Facts);
    } else {
      P = predictUniform(I, Facts);
    }
    if (I.isTerminator())
      demoteRareSuccessors(I, Facts, P);
    Report(I, P);
  }
}

/// Calls \p Report with each prediction, and the facts of its function.
static void predictEach(
    Module &M, EstimatorChoice KindOf,
    function_ref<void(Instruction &, const FunctionFacts &, const Prediction &)>
        Report) {
  Predictor Estimator;
  for (Function &F : M) {
    if (F.isDeclaration())
      continue;
    EstimatorKind Kind = KindOf(F);
    if (Kind == EstimatorKind::LLVM)
      continue;
    if (std::optional<StringRef> Reason = whyNotEstimate(F)) {
      remarkNotEstimated(F, *Reason);
    } else if (any_of(instructions(F), needsPrediction)) {
      FunctionFacts Facts(F);
      Estimator.predict(
          F, Facts, Kind, /*WithSelects=*/true,
          [&](Instruction &I, const Prediction &P) { Report(I, Facts, P); });
    }
  }
}

void layline::predictModule(Module &M, EstimatorChoice KindOf,
                            PredictionCallback Report) {
  predictEach(M, KindOf,
              [&](Instruction &I, const FunctionFacts &, const Prediction &P) {
                Report(I, P);
              });
}

void layline::estimateModule(Module &M, EstimatorChoice KindOf,
                             PredictionCallback Report) {
  // Each distinct set of weights is a metadata node that lives as long as the
  // context, so they are no finer than need be.
  constexpr double Resolution = 1 << 11;
  predictEach(
      M, KindOf, [&](Instruction &I, const FunctionFacts &Facts, Prediction P) {
        if (isCoinToss(I, Facts.Loops)) {
          I.setMetadata(LLVMContext::MD_unpredictable,
                        MDNode::get(M.getContext(), {}));
          P = {{0.5, 0.5}, "coin-toss"};
        }
        SmallVector<double, 2> Guess = P.Probabilities;
        hedge(I, Facts, P);
        NumHedged += P.Probabilities != Guess;
        SmallVector<uint32_t, 2> Weights;
        double Scale =
            Resolution * std::min<size_t>(P.Probabilities.size(), 1 << 19);
        for (double Share : P.Probabilities)
          Weights.push_back(std::ceil(Share * Scale));
        setBranchWeights(I, Weights, /*IsExpected=*/false);
        ++NumWeighted;
        LLVM_DEBUG({
          dbgs() << I.getFunction()->getName() << ':' << I << "\n  by "
                 << P.Reason << ": ";
          interleaveComma(Weights, dbgs());
          dbgs() << '\n';
        });
        remarkPrediction(I, P);
        if (Report)
          Report(I, P);
      });
}
