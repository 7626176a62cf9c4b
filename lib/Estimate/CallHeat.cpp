//===- CallHeat.cpp - Which calls are hot, before inlining ----------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Frequencies are multiplied down the dominator tree. That is rougher than
// BlockFrequencyInfo, far cheaper, and enough to sort calls into three classes.
//
//===----------------------------------------------------------------------===//

#include "layline/Estimate/CallHeat.h"
#include "layline/Estimate/FunctionFacts.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/ProfDataUtils.h"

using namespace llvm;
using namespace layline;

static constexpr StringLiteral HotMetadata = "layline.hot";
static constexpr StringLiteral RareMetadata = "layline.rare";

static bool couldBeInlined(const Instruction &I) {
  const auto *Call = dyn_cast<CallBase>(&I);
  const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
  return Callee && !Callee->isDeclaration();
}

/// Returns how often \p To runs for each run of \p From, its dominator.
static double
relativeFrequency(const BasicBlock &From, const BasicBlock &To,
                  const FunctionFacts &Facts,
                  function_ref<double(const BranchInst &)> Predict) {
  // About the median in the training programs.
  constexpr double Trips = 6;
  // The hot cases of a switch are unknown, and must not be taken for rare.
  constexpr double CaseShare = 0.3;
  if (Facts.rarity(To) > Facts.rarity(From))
    return 0;
  if (Facts.exitsLoop(From, To))
    return Facts.Loops.isLoopHeader(&To) ? 1 : 1 / Trips;
  if (Facts.Loops.isLoopHeader(&To))
    return Trips;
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

void layline::noteCallHeat(Function &F, const FunctionFacts &Facts,
                           function_ref<double(const BranchInst &)> Predict) {
  // Set on training programs, so that rare calls save what hot ones add.
  constexpr double HotFrom = 0.45, RareBelow = 0.15;
  // Negative until it is needed.
  SmallVector<double, 32> Frequency(F.getMaxBlockNumber(), -1);
  Frequency[F.getEntryBlock().getNumber()] = 1;
  SmallVector<const DomTreeNode *, 16> Unknown;
  for (BasicBlock &BB : F) {
    const DomTreeNode *Node = Facts.Dominators[&BB];
    if (!Node || none_of(BB, couldBeInlined))
      continue;
    for (; Frequency[Node->getBlock()->getNumber()] < 0; Node = Node->getIDom())
      Unknown.push_back(Node);
    while (!Unknown.empty()) {
      const BasicBlock &From = *Node->getBlock();
      Node = Unknown.pop_back_val();
      Frequency[Node->getBlock()->getNumber()] =
          Frequency[From.getNumber()] *
          relativeFrequency(From, *Node->getBlock(), Facts, Predict);
    }

    double Here = Frequency[BB.getNumber()];
    if (Here >= HotFrom || Here < RareBelow)
      noteCallHeat(BB, Here >= HotFrom ? CallHeat::Hot : CallHeat::Rare);
  }
}

void layline::noteCallHeat(BasicBlock &BB, CallHeat Heat) {
  assert(Heat != CallHeat::Usual && "a usual call carries no note");
  for (Instruction &I : make_filter_range(BB, couldBeInlined))
    I.setMetadata(Heat == CallHeat::Hot ? HotMetadata : RareMetadata,
                  MDNode::get(BB.getContext(), {}));
}

CallHeat layline::callHeat(const CallBase &Call) {
  return Call.hasMetadata(HotMetadata)    ? CallHeat::Hot
         : Call.hasMetadata(RareMetadata) ? CallHeat::Rare
                                          : CallHeat::Usual;
}
