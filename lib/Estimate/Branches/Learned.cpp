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

BranchEvidence layline::gatherEvidence(const Instruction &I,
                                       Observer &Observe) {
  BranchEvidence Known;
  if (isa<SwitchInst, IndirectBrInst>(I)) {
    Observe.observeCases(I, [&](const BasicBlock &To, Observation &O) {
      Known.Parts.push_back({std::move(O), {}});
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

static const Rule *firedRule(const Evidence &E) {
  RuleId Id = E.Late.Context.Rule;
  return Id == RuleId::None ? nullptr : &rules()[indexOf(Id)];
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

static Prediction predictTwoWay(Evidence &E, bool PassesIfTrue) {
  const Rule *R = firedRule(E);
  if (!R && lacksEvidence(E.Late))
    return {{0.5, 0.5}, "no-evidence"};
  double Pass = modelProbability(E);
  if (R)
    Pass = E.Late.Context.RareSide == Side::Fail ? std::max(Pass, 1 - R->Cap)
                                                 : std::min(Pass, R->Cap);
  double True = PassesIfTrue ? Pass : 1 - Pass;
  return {{True, 1 - True}, R ? R->Name : ModelReason};
}

static Prediction predictCases(const Instruction &I, BranchEvidence &Known) {
  Prediction Result{{}, ModelReason};
  struct Target {
    double Share = 0;
    unsigned NumEdges = 0;
  };
  SmallDenseMap<const BasicBlock *, Target, 16> Targets;
  double Sum = 0;
  for (auto [E, To] : zip(Known.Parts, Known.Targets)) {
    double Odds = modelOdds(E);
    double Share = Odds / (1 + Odds);
    // As for branches, but less: a wrongly peeled case costs every other one.
    Share *= std::sqrt(std::sqrt(Share));
    if (const Rule *R = firedRule(E)) {
      // A cap is for one successor of two.
      Share = std::min(Share, 2 * R->Cap / Known.Parts.size());
      Result.Reason = R->Name;
    }
    Targets[To].Share = Share;
    Sum += Share;
  }
  for (const BasicBlock *To : successors(&I))
    ++Targets[To].NumEdges;
  for (const BasicBlock *To : successors(&I))
    Result.Probabilities.push_back(Targets[To].Share / Sum /
                                   Targets[To].NumEdges);
  return Result;
}

Prediction layline::predictLearned(const Instruction &I, BranchEvidence Known) {
  return Known.Targets.empty()
             ? predictTwoWay(Known.Parts[0], Known.PassesIfTrue)
             : predictCases(I, Known);
}
