//===- RareCalls.cpp - Which calls are rare, before inlining --------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Frequencies are multiplied down the dominator tree. That is rougher than
// BlockFrequencyInfo, far cheaper, and enough to tell the rare calls.
//
//===----------------------------------------------------------------------===//

#include "layline/Estimate/RareCalls.h"
#include "layline/Estimate/FunctionFacts.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/ProfDataUtils.h"

using namespace llvm;
using namespace layline;

static constexpr StringLiteral RareMetadata = "layline.rare";

static bool callsDefinition(const Instruction &I) {
  const auto *Call = dyn_cast<CallBase>(&I);
  const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
  return Callee && !Callee->isDeclaration();
}

/// Returns how often \p To runs for each run of \p From, its dominator.
static double
relativeFrequency(const BasicBlock &From, const BasicBlock &To,
                  const FunctionFacts &Facts,
                  function_ref<double(const BranchInst &)> Predict) {
  // The hot cases of a switch are unknown, and must not be taken for rare.
  constexpr double CaseShare = 0.3;
  if (Facts.rarity(To) > Facts.rarity(From))
    return 0;
  if (Facts.exitsLoop(From, To))
    return Facts.Loops.isLoopHeader(&To) ? 1 : 1 / TypicalTrips;
  if (Facts.Loops.isLoopHeader(&To))
    return TypicalTrips;
  if (isa<SwitchInst, IndirectBrInst>(From.getTerminator()))
    return Facts.PostDominators.dominates(&To, &From) ? 1 : CaseShare;

  const auto *Branch = dyn_cast<BranchInst>(From.getTerminator());
  if (!Branch || Branch->isUnconditional() || !To.getSinglePredecessor())
    return 1;
  bool IfTrue = Branch->getSuccessor(0) == &To;
  if (Facts.rarity(*Branch->getSuccessor(IfTrue)) > Facts.rarity(To))
    return 1;
  uint64_t True, False;
  double Probability = extractBranchWeights(*Branch, True, False)
                           ? (True + 0.5) / (True + False + 1)
                           : Predict(*Branch);
  return IfTrue ? Probability : 1 - Probability;
}

void layline::markRareCalls(Function &F, const FunctionFacts &Facts,
                            function_ref<double(const BranchInst &)> Predict) {
  constexpr double RareBelow = 0.15;
  // A run of doubtful guesses, as behind a few early returns, is no evidence
  // that a block is rare.
  constexpr double DoubtfulFrom = 0.25;
  // The most that each block may run, or negative until that is needed.
  SmallVector<double, 32> Bounds(F.getMaxBlockNumber(), -1);
  auto BoundOf = [&](const DomTreeNode *Node) -> double & {
    return Bounds[Node->getBlock()->getNumber()];
  };
  BoundOf(Facts.Dominators.getRootNode()) = 1;
  SmallVector<const DomTreeNode *, 16> Unknown;
  for (BasicBlock &BB : F) {
    const DomTreeNode *Node = Facts.Dominators[&BB];
    if (!Node || none_of(BB, callsDefinition))
      continue;
    for (; BoundOf(Node) < 0; Node = Node->getIDom())
      Unknown.push_back(Node);
    while (!Unknown.empty()) {
      const DomTreeNode *From = std::exchange(Node, Unknown.pop_back_val());
      double Share = relativeFrequency(*From->getBlock(), *Node->getBlock(),
                                       Facts, Predict);
      BoundOf(Node) =
          BoundOf(From) * (Share < DoubtfulFrom ? Share : std::max(Share, 1.0));
    }
    if (BoundOf(Node) < RareBelow)
      for (Instruction &I : make_filter_range(BB, callsDefinition))
        I.setMetadata(RareMetadata, MDNode::get(F.getContext(), {}));
  }
}

bool layline::isRareCall(const CallBase &Call) {
  return Call.hasMetadata(RareMetadata);
}
