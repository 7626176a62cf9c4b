//===- Learned.cpp - Layline's own estimator ------------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Learned.h"
#include "layline/Estimate/Features/EarlyEvidence.h"
#include "layline/Estimate/Model/Model.h"
#include "layline/Estimate/Rules/Rules.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Instructions.h"
#include <cmath>

using namespace llvm;
using namespace layline;

ChoiceEvidence layline::gatherEvidence(const Instruction &I,
                                       Observer &Observe) {
  ChoiceEvidence Known;
  if (isa<SwitchInst, IndirectBrInst>(I)) {
    Observe.eachWay(I, [&](const BasicBlock &To, Observation &O) {
      Known.Ways.push_back({std::move(O), {}});
      Known.Targets.push_back(&To);
    });
  } else {
    const auto *Branch = dyn_cast<BranchInst>(&I);
    Condition C(Branch ? *Branch->getCondition() : *I.getOperand(0));
    Observation Late = Observe.twoWay(I, C);
    Known.Ways.push_back({Late, earlyEvidence(I, Late)});
    Known.YesIfTrue = C.YesIfTrue;
  }
  for_each(Known.Ways, applyRules);
  return Known;
}

static const Rule *firedRule(const Evidence &E) {
  uint8_t Number = E.Late[Feature::Rule][0];
  return Number ? &rules()[Number - 1] : nullptr;
}

static double modelProbability(Evidence &E) {
  // Only a hint may be as sure as __builtin_expect.
  constexpr double Least = 1.0 / 1000;
  // The model is trained to care for warm branches too, and is timid about hot
  // ones. The odds to the power 1.5 fit those, and gave faster programs.
  double Odds = modelOdds(E);
  Odds *= std::sqrt(Odds);
  return std::clamp(Odds / (1 + Odds), Least, 1 - Least);
}

static Prediction predictTwoWay(Evidence &E, bool YesIfTrue) {
  const Rule *R = firedRule(E);
  if (!R && lacksEvidence(E.Late))
    return {{0.5, 0.5}, "no-evidence"};
  double Yes = modelProbability(E);
  if (R)
    Yes = E.Late[Feature::Rule][1] ? std::max(Yes, 1 - R->Ceiling)
                                   : std::min(Yes, R->Ceiling);
  double True = YesIfTrue ? Yes : 1 - Yes;
  return {{True, 1 - True}, R ? R->Name : ModelReason};
}

static Prediction predictWays(const Instruction &I, ChoiceEvidence &Known) {
  Prediction Result{{}, ModelReason};
  struct Way {
    double Share = 0;
    unsigned NumEdges = 0;
  };
  SmallDenseMap<const BasicBlock *, Way, 16> Ways;
  double Sum = 0;
  for (auto [E, To] : zip(Known.Ways, Known.Targets)) {
    double Odds = modelOdds(E);
    double Share = Odds / (1 + Odds);
    // As for branches, but less: a wrongly peeled case costs every other one.
    Share *= std::sqrt(std::sqrt(Share));
    if (const Rule *R = firedRule(E)) {
      // A ceiling is for one way of two.
      Share = std::min(Share, 2 * R->Ceiling / Known.Ways.size());
      Result.Reason = R->Name;
    }
    Ways[To].Share = Share;
    Sum += Share;
  }
  for (const BasicBlock *To : successors(&I))
    ++Ways[To].NumEdges;
  for (const BasicBlock *To : successors(&I))
    Result.Probabilities.push_back(Ways[To].Share / Sum / Ways[To].NumEdges);
  return Result;
}

Prediction layline::predictLearned(const Instruction &I, ChoiceEvidence Known) {
  return Known.Targets.empty() ? predictTwoWay(Known.Ways[0], Known.YesIfTrue)
                               : predictWays(I, Known);
}
