//===- ObserveSuccessor.cpp - Features of where an edge leads -------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ObserveParts.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace layline;

/// The branching block, a successor, and the blocks that must follow that.
using Path = SmallVector<const BasicBlock *, 8>;

static Path straightPath(const BasicBlock &From, const BasicBlock &To) {
  constexpr unsigned MaxLength = 7;
  Path Blocks = {&From, &To};
  while (Blocks.size() < MaxLength) {
    const Instruction *End = Blocks.back()->getTerminator();
    if (End->getNumSuccessors() != 1 && !isa<InvokeInst>(End))
      break;
    Blocks.push_back(End->getSuccessor(0));
  }
  return Blocks;
}

static EdgeRole edgeRole(const BasicBlock &From, const BasicBlock &To,
                         const FunctionFacts &Facts) {
  const Loop *L = Facts.Loops.getLoopFor(&From);
  if (Facts.exitsLoop(From, To)) {
    if (Facts.isBackEdge(From, To))
      return EdgeRole::ExitToOuterHeader;
    if (Facts.entersLoop(From, To))
      return EdgeRole::ExitIntoLoop;
    const Loop *Outer = L->getParentLoop();
    return Outer && !Outer->contains(&To) ? EdgeRole::ExitSeveral
                                          : EdgeRole::Exit;
  }
  if (Facts.isBackEdge(From, To))
    return EdgeRole::Back;
  if (Facts.entersLoop(From, To))
    return EdgeRole::EntersLoop;
  return L && succ_size(&To) <= 2 &&
                 is_contained(successors(&To), L->getHeader())
             ? EdgeRole::ToLatch
             : EdgeRole::Forward;
}

static Outcome outcomeOf(const Value &V, const Test &T) {
  if (isa<ConstantPointerNull>(V))
    return Outcome::Null;
  if (const auto *C = dyn_cast<ConstantInt>(&V))
    return C->isZero()       ? Outcome::Zero
           : C->isOne()      ? Outcome::One
           : C->isMinusOne() ? Outcome::MinusOne
           : C->isNegative() ? Outcome::Negative
                             : Outcome::Positive;
  const Value &Core = stripConversions(V);
  return &Core == &stripConversions(*T.Left) ? Outcome::Tested
         : &V == T.Right                     ? Outcome::Bound
         : isa<CallBase>(Core)               ? Outcome::CallResult
         : isa<Argument>(Core)               ? Outcome::Argument
                                             : Outcome::Other;
}

/// Returns what \p V is at the end of \p Blocks, through their phis.
static const Value *valueAlong(const Value *V,
                               ArrayRef<const BasicBlock *> Blocks) {
  // Finding an incoming value takes a walk over the phi.
  constexpr unsigned MaxIncoming = 256;
  for (size_t I = Blocks.size() - 1; I > 0; --I) {
    const auto *Phi = dyn_cast<PHINode>(V);
    if (Phi && Phi->getParent() == Blocks[I] &&
        Phi->getNumIncomingValues() <= MaxIncoming)
      V = Phi->getIncomingValueForBlock(Blocks[I - 1]);
  }
  return V;
}

/// Observes the values that the path gives the phis of its first join.
static void observeJoin(const Path &Blocks, const Test &T,
                        const LoopInfo &Loops, SuccessorFeatures &Seen) {
  constexpr unsigned MaxPhis = 8;
  const auto *Merge = find_if(drop_begin(Blocks), [](const BasicBlock *BB) {
    return isa<PHINode>(BB->front());
  });
  if (Merge == Blocks.end())
    return;
  ArrayRef<const BasicBlock *> Before(Blocks.begin(), Merge + 1);
  unsigned NumNew = 0;
  Seen.PhiValue = Outcome::Other;
  for (auto [Index, Phi] : zip(seq(MaxPhis), (*Merge)->phis())) {
    const Value &V = *valueAlong(&Phi, Before);
    // Outcome lists constants first, as they say most.
    Seen.PhiValue = std::min(Seen.PhiValue, outcomeOf(V, T));
    const auto *Made = dyn_cast<Instruction>(&V);
    if (Made ? is_contained(Before.drop_front(), Made->getParent()) &&
                   Made->getParent() != Blocks[0]
             : isa<Constant>(V)) {
      ++NumNew;
      Seen.NewValue = std::max(Seen.NewValue, originOf(V, Loops));
    }
  }
  Seen.NewValues = optionalAmount(NumNew);
}

static void observeReturn(const Path &Blocks, const Test &T,
                          SuccessorFeatures &Seen) {
  const auto *Return = dyn_cast<ReturnInst>(Blocks.back()->getTerminator());
  if (!Return)
    return;
  const Value *Any = Return->getReturnValue();
  const Value *Here = Any ? valueAlong(Any, Blocks) : nullptr;
  Seen.Returns = Here ? outcomeOf(*Here, T) : Outcome::Void;
  if (const auto *Phi = dyn_cast_or_null<PHINode>(Any);
      Phi && Phi->getNumIncomingValues() <= MaxUses)
    Seen.EqualReturns = amount(count(Phi->incoming_values(), Here));
}

using RegionTest = function_ref<bool(const BasicBlock *)>;

static UseKinds usesIn(RegionTest InRegion, const Value *V) {
  if (!V || isa<Constant>(V) || V->hasNUsesOrMore(MaxUses))
    return {};
  UseKinds Kinds = {};
  for (const User *U : V->users())
    if (!isa<PHINode>(U) && InRegion(cast<Instruction>(U)->getParent()))
      Kinds = Kinds | (isa<LoadInst, GetElementPtrInst>(U) ? UseKinds::Address
                       : isa<CallBase>(U)                  ? UseKinds::Call
                       : isa<CmpInst, SwitchInst>(U)       ? UseKinds::Compare
                                                           : UseKinds::Other);
  return Kinds;
}

/// Returns what a region stores to the location that \p Loaded came from.
static Update updateIn(RegionTest InRegion, const Value *Loaded,
                       const Value *OtherOperand, const Test &T,
                       bool TestPassed, const Contents &Body) {
  const auto *Load =
      Loaded ? dyn_cast<LoadInst>(&stripConversions(*Loaded)) : nullptr;
  if (!Load)
    return Update::None;
  Update Most = Update::None;
  for (const StoreInst *Store : Body.storesTo(*Load)) {
    if (!InRegion(Store->getParent()))
      continue;
    const Value &New = stripConversions(*Store->getValueOperand());
    const auto *C = dyn_cast<Constant>(&New);
    std::optional<bool> Passes = C ? T.passesFor(*C) : std::nullopt;
    Update Kind = Update::Other;
    if (Passes)
      Kind =
          *Passes == TestPassed ? Update::SameResult : Update::OppositeResult;
    else if (&New == OtherOperand)
      Kind = Update::OtherOperand;
    else if (isa<CallBase>(New))
      Kind = Update::CallResult;
    else if (isa<BinaryOperator, GetElementPtrInst>(New))
      Kind = Update::Step;
    Most = std::max(Most, Kind);
  }
  return Most;
}

static TerminatorKind terminatorKind(const BasicBlock &BB,
                                     const FunctionFacts &Facts) {
  const Instruction *End = BB.getTerminator();
  if (const auto *Branch = dyn_cast<BranchInst>(End)) {
    if (Branch->isUnconditional())
      return TerminatorKind::Jump;
    return Facts.isSettled(*Branch) ? TerminatorKind::Check
                                    : TerminatorKind::Branch;
  }
  return isa<ReturnInst>(End)                   ? TerminatorKind::Return
         : isa<SwitchInst, IndirectBrInst>(End) ? TerminatorKind::Switch
                                                : TerminatorKind::Other;
}

SuccessorFeatures
layline::observeSuccessor(const BasicBlock &From, const BasicBlock &To,
                          const BasicBlock *Other, const Test &T, Side Taken,
                          const FunctionFacts &Facts, const Contents &Body,
                          ModuleFacts &Module) {
  const BlockContents &Start = Body.of(To);
  Path Blocks = straightPath(From, To);
  SuccessorFeatures Seen;
  Seen.Edge = edgeRole(From, To, Facts);
  Seen.Predecessors = amount(Start.Predecessors);
  Seen.Distance =
      signedAmount(int64_t(Start.Position) - Body.of(From).Position);
  Seen.IsFirst = From.getTerminator()->getSuccessor(0) == &To;
  if (Facts.PostDominators.dominates(&To, &From))
    Seen.Rejoins = Join::PostDominates;
  else if (Other && succ_size(Other) <= 2 &&
           is_contained(successors(Other), &To))
    Seen.Rejoins = Join::FollowsOtherSuccessor;
  observeJoin(Blocks, T, Facts.Loops, Seen);
  observeReturn(Blocks, T, Seen);
  for (const BasicBlock *BB : reverse(drop_begin(Blocks)))
    if (Facts.Loops.isLoopHeader(BB))
      Seen.NextLoopBlocks = amount(Facts.Loops.getLoopFor(BB)->getNumBlocks());

  // Branches often share their error handling, so the head may begin at a join,
  // unless the other successor is sure to reach it too.
  Tally Head;
  const BasicBlock *Last = &To;
  const Function *Callee = nullptr;
  for (const BasicBlock *BB : drop_begin(Blocks)) {
    const BlockContents &B = Body.of(*BB);
    if (Facts.PostDominators.dominates(BB, &From) ||
        (BB != &To && B.Predecessors > 1) || Facts.isBackEdge(From, *BB))
      break;
    Head += B.Own;
    Callee = Callee ? Callee : B.FirstCallee;
    Last = BB;
  }
  Seen.HeadSize = amount(Head.Size);
  Seen.HeadCalls = amount(Head.Calls);
  Seen.HeadStores = amount(Head.Stores);
  Seen.HeadLoads = amount(Head.Loads);
  Seen.HeadEnd = terminatorKind(*Last, Facts);
  if (isOneOf(Seen.HeadEnd, TerminatorKind::Check, TerminatorKind::Branch))
    Seen.NextRelation =
        Condition(*cast<BranchInst>(Last->getTerminator())->getCondition())
            .Tests[0]
            .Kind;
  if (Callee) {
    Seen.CalleeSize = optionalAmount(Module.symbol(*Callee).Size);
    Seen.CalleeCallSites = amount(Module.callSites(*Callee));
  }

  bool HasRegion =
      Facts.Dominators[&To]->getIDom() == Facts.Dominators[&From] &&
      (Start.Predecessors == 1 || Facts.Loops.isLoopHeader(&To));
  Tally Region = HasRegion ? Start.Region : Tally();
  Seen.RegionSize = amount(Region.Size);
  Seen.RegionBlocks = amount(Region.Blocks);
  Seen.RegionCalls = amount(Region.Calls);
  Seen.RegionStores = amount(Region.Stores);
  Seen.RegionLoops = amount(Region.Loops);
  Seen.RegionRareBlocks = amount(Region.RareBlocks);
  auto MentionOf = [&](Topic About) {
    return Head.About & bit(About)     ? Mention::InHead
           : Region.About & bit(About) ? Mention::InRegion
                                       : Mention::None;
  };
#define TOPIC(Name) Seen.Mentions##Name = MentionOf(Topic::Name);
#include "layline/Estimate/Features/Features.def"
  if (!HasRegion)
    return Seen;

  Seen.RegionShare = 1 + 16ULL * Region.Size / Body.of(From).Region.Size;
  auto InRegion = [&](const BasicBlock *BB) {
    return Facts.Dominators.dominates(&To, BB);
  };
  bool Passed = Taken == Side::Pass;
  Seen.UsesLeft = usesIn(InRegion, T.Left);
  Seen.UsesRight = usesIn(InRegion, T.Right);
  Seen.StoresLeft = updateIn(InRegion, T.Left, T.Right, T, Passed, Body);
  Seen.StoresRight = updateIn(InRegion, T.Right, T.Left, T, Passed, Body);
  return Seen;
}
