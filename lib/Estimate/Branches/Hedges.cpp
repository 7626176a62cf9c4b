//===- Hedges.cpp - Make wrong guesses cheap ------------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A prediction says what is likely. Where acting on it gains little if it is
// right and loses much if it is wrong, its weights are made less extreme.
//
//===----------------------------------------------------------------------===//

#include "Hedges.h"
#include "layline/Estimate/Features/Condition.h"
#include "layline/Support/CodeSize.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace layline;

/// Returns true if \p L is so short that one more jump would slow it much.
static bool isTight(const Loop &L) {
  constexpr unsigned MaxInstructions = 40;
  unsigned Size = 0;
  for (const BasicBlock *BB : L.blocks())
    for (const Instruction &I : *BB)
      if (++Size > MaxInstructions || isRealCall(I))
        return false;
  return true;
}

/// Lets neither of two outcomes have more than \p Most.
static void clamp(Prediction &P, double Most) {
  for (double &Share : P.Probabilities)
    Share = std::clamp(Share, 1 - Most, Most);
}

/// Gives the successors of \p Branch that \p IsChosen accepts at least the
/// probability \p Least together. Returns true if they had less.
static bool raise(const Instruction &Branch, double Least,
                  function_ref<bool(const BasicBlock *)> IsChosen,
                  Prediction &P) {
  double Sum = 0;
  for (auto [To, Share] : zip(successors(&Branch), P.Probabilities))
    Sum += IsChosen(To) ? Share : 0;
  if (Sum == 0 || Sum >= Least)
    return false;
  for (auto [To, Share] : zip(successors(&Branch), P.Probabilities))
    Share *= IsChosen(To) ? Least / Sum : (1 - Least) / (1 - Sum);
  return true;
}

static void hedgeInTightLoop(const Instruction &Branch, const Loop &L,
                             const FunctionFacts &Facts, Prediction &P) {
  auto Stays = [&](const BasicBlock *To) {
    return L.contains(To) &&
           Facts.rarity(*To) <= Facts.rarity(*Branch.getParent());
  };
  if (!all_of(successors(&Branch), Stays)) {
    // If a loop is guessed to be left at once, its exit falls through and its
    // body moves out of line. That saves one jump if the guess is right, and
    // otherwise adds one to every iteration.
    constexpr double LeastToStay = 2.0 / 3;
    if (P.Reason == ModelReason && raise(Branch, LeastToStay, Stays, P))
      P.Reason = "tight-loop";
  } else if (isa<BranchInst>(Branch)) {
    // A successor that is placed out of line costs two jumps. At 15%, tail
    // duplication copies the code that it would jump back to, which saves one.
    clamp(P, 0.85);
  }
}

/// A condition on nothing but the arguments is decided by callers, which may be
/// out of sight. A guess then moves no optional code out of line.
static void keepInLine(const BranchInst &Branch, const FunctionFacts &Facts,
                       Prediction &P) {
  auto OnArguments = [](const Test &T) {
    return isa<Argument>(stripConversions(*T.Left)) &&
           (!T.Right || isa<Argument>(stripConversions(*T.Right)));
  };
  auto IsOptional = [&](const BasicBlock *To) {
    return !Facts.PostDominators.dominates(To, Branch.getParent());
  };
  if (!Branch.getFunction()->hasLocalLinkage() &&
      !Facts.Loops.getLoopFor(Branch.getParent()) &&
      all_of(Condition(*Branch.getCondition()).Tests, OnArguments) &&
      raise(Branch, 0.5, IsOptional, P))
    P.Reason = "no-evidence";
}

void layline::hedge(const Instruction &I, const FunctionFacts &Facts,
                    Prediction &P) {
  if (!I.isTerminator()) {
    // LLVM turns a select that is over 99% biased into a branch, which takes
    // several times as long if it is in fact a coin toss.
    return clamp(P, 0.98);
  }
  const Loop *L = Facts.Loops.getLoopFor(I.getParent());
  bool IsTight = L && isTight(*L);
  if (IsTight)
    hedgeInTightLoop(I, *L, Facts, P);

  const auto *Branch = dyn_cast<BranchInst>(&I);
  if (!Branch || P.Reason != ModelReason)
    return;
  keepInLine(*Branch, Facts, P);
  if (!match(Branch->getCondition(), m_LogicalOp()))
    return;
  // LLVM tests the halves of "a || b" with two branches if one successor has
  // over 80%. Where the guess is wrong, each of them can be mispredicted. But a
  // loop is left only once, and its other turns are quicker with two branches.
  constexpr double Joined = 0.79, Apart = 0.81, DoubtfulBelow = 0.9;
  if (IsTight && L->isLoopExiting(I.getParent()))
    raise(I, Apart, [&](const BasicBlock *To) { return L->contains(To); }, P);
  else if (*max_element(P.Probabilities) < DoubtfulBelow)
    clamp(P, Joined);
}
