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

namespace {
/// Runs of a block for each run of its function.
struct Heat {
  Heat times(double Share) const {
    // A run of doubtful guesses, as behind a few early returns, is no evidence
    // that a block is rare.
    constexpr double DoubtfulFrom = 0.25;
    return {Expected * Share,
            AtMost * (Share < DoubtfulFrom ? Share : std::max(Share, 1.0))};
  }

  /// Negative until it is needed.
  double Expected = -1;
  double AtMost = 1;
};
} // namespace

void layline::noteCallHeat(Function &F, const FunctionFacts &Facts,
                           function_ref<double(const BranchInst &)> Predict) {
  // Set on training programs, so that rare calls save what hot ones add.
  constexpr double HotFrom = 0.45, RareBelow = 0.15;
  SmallVector<Heat, 32> Heats(F.getMaxBlockNumber());
  auto HeatOf = [&](const DomTreeNode *Node) -> Heat & {
    return Heats[Node->getBlock()->getNumber()];
  };
  HeatOf(Facts.Dominators.getRootNode()).Expected = 1;
  SmallVector<const DomTreeNode *, 16> Unknown;
  for (BasicBlock &BB : F) {
    const DomTreeNode *Node = Facts.Dominators[&BB];
    if (!Node || none_of(BB, couldBeInlined))
      continue;
    for (; HeatOf(Node).Expected < 0; Node = Node->getIDom())
      Unknown.push_back(Node);
    while (!Unknown.empty()) {
      const DomTreeNode *From = std::exchange(Node, Unknown.pop_back_val());
      HeatOf(Node) = HeatOf(From).times(relativeFrequency(
          *From->getBlock(), *Node->getBlock(), Facts, Predict));
    }

    if (HeatOf(Node).Expected >= HotFrom)
      noteCallHeat(BB, CallHeat::Hot);
    else if (HeatOf(Node).AtMost < RareBelow)
      noteCallHeat(BB, CallHeat::Rare);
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
