//===- Classic.cpp - Estimators from the literature -----------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Classic.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace layline;

Prediction layline::predictUniform(const Instruction &Terminator,
                                   const FunctionFacts &Facts) {
  constexpr double LoopContinues = 0.9;
  auto Exits = [&](const BasicBlock *To) {
    return Facts.exitsLoop(*Terminator.getParent(), *To);
  };
  unsigned NumEdges = Terminator.getNumSuccessors();
  unsigned NumExits = count_if(successors(&Terminator), Exits);
  if (NumExits == 0 || NumExits == NumEdges)
    return {SmallVector<double, 2>(NumEdges, 1.0 / NumEdges), "even"};

  Prediction Result{{}, "loop"};
  for (const BasicBlock *To : successors(&Terminator))
    Result.Probabilities.push_back(Exits(To)
                                       ? (1 - LoopContinues) / NumExits
                                       : LoopContinues / (NumEdges - NumExits));
  return Result;
}

namespace {
/// One of the two edges out of a conditional branch.
struct Edge {
  const FunctionFacts &Facts;
  const BranchInst &Branch;
  bool IfTrue;

  const BasicBlock &from() const { return *Branch.getParent(); }
  const BasicBlock &to() const { return *Branch.getSuccessor(IfTrue ? 0 : 1); }
  const CmpInst *compare() const {
    return dyn_cast<CmpInst>(Branch.getCondition());
  }
  /// What is known to hold on this edge.
  CmpInst::Predicate predicate() const {
    return IfTrue ? compare()->getPredicate()
                  : compare()->getInversePredicate();
  }
  /// A block that runs in either case says nothing about the branch.
  bool isAvoidable() const {
    return !Facts.PostDominators.dominates(&to(), &from());
  }
};

struct Heuristic {
  StringLiteral Name;
  /// How often an edge that matches is taken, if the other does not match.
  double Probability;
  bool (*Matches)(const Edge &);
};
} // namespace

static bool pointersDiffer(const Edge &E) {
  return E.compare() && E.compare()->getOperand(0)->getType()->isPointerTy() &&
         E.predicate() == CmpInst::ICMP_NE;
}

static bool isNegativeOrEqualsConstant(const Edge &E) {
  using namespace PatternMatch;
  if (!E.compare() || !isa<ConstantInt>(E.compare()->getOperand(1)))
    return false;
  const Value *Bound = E.compare()->getOperand(1);
  switch (E.predicate()) {
  case CmpInst::ICMP_EQ:
    return true;
  case CmpInst::ICMP_SLT:
    return match(Bound, m_CombineOr(m_Zero(), m_One()));
  case CmpInst::ICMP_SLE:
    return match(Bound, m_CombineOr(m_Zero(), m_AllOnes()));
  default:
    return false;
  }
}

static bool usesComparedValue(const Edge &E) {
  if (!E.compare() || !E.isAvoidable())
    return false;
  return any_of(E.to(), [&](const Instruction &I) {
    return any_of(I.operand_values(), [&](const Value *V) {
      return !isa<Constant>(V) &&
             is_contained(E.compare()->operand_values(), V);
    });
  });
}

static bool isRealCall(const Instruction &I) {
  return isa<CallBase>(I) && !isa<IntrinsicInst>(I);
}

/// The probabilities are the paper's.
static constexpr Heuristic Heuristics[] = {
    {"loop-branch", 0.88,
     [](const Edge &E) { return E.Facts.isBackEdge(E.from(), E.to()); }},
    {"loop-exit", 0.20,
     [](const Edge &E) {
       // The loop-branch heuristic already covers a latch.
       return E.Facts.exitsLoop(E.from(), E.to()) &&
              !E.Facts.Loops.getLoopFor(&E.from())->isLoopLatch(&E.from());
     }},
    {"loop-header", 0.75,
     [](const Edge &E) {
       return E.Facts.entersLoop(E.from(), E.to()) && E.isAvoidable();
     }},
    {"pointer", 0.60, pointersDiffer},
    {"opcode", 0.16, isNegativeOrEqualsConstant},
    {"guard", 0.62, usesComparedValue},
    {"call", 0.22,
     [](const Edge &E) {
       return any_of(E.to(), isRealCall) && E.isAvoidable();
     }},
    {"store", 0.45,
     [](const Edge &E) {
       return any_of(E.to(), IsaPred<StoreInst>) && E.isAvoidable();
     }},
    {"return", 0.28,
     [](const Edge &E) { return isa<ReturnInst>(E.to().getTerminator()); }},
};

Prediction layline::predictWuLarus(const Instruction &Terminator,
                                   const FunctionFacts &Facts) {
  const auto *Branch = dyn_cast<BranchInst>(&Terminator);
  if (!Branch)
    return predictUniform(Terminator, Facts);

  // Dempster's rule for two outcomes is a product of odds.
  double Odds = 1;
  double Strongest = 1;
  StringRef Reason = "even";
  for (const Heuristic &H : Heuristics) {
    bool IfTrue = H.Matches({Facts, *Branch, true});
    if (IfTrue == H.Matches({Facts, *Branch, false}))
      continue;
    double For = H.Probability / (1 - H.Probability);
    Odds *= IfTrue ? For : 1 / For;
    if (double Strength = std::max(For, 1 / For); Strength > Strongest) {
      Strongest = Strength;
      Reason = H.Name;
    }
  }
  return {{Odds / (1 + Odds), 1 / (1 + Odds)}, Reason};
}
