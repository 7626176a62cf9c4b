//===- ObserveWay.cpp - Features of where a way leads ---------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Estimate/Features/Observer.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace layline;

/// The branching block, then those that follow one way without a choice.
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

static void observeOutcomes(const Path &Blocks, const Test &T, unsigned Slot,
                            Observation &O) {
  // The first constant says most; a few phis are enough to find one.
  constexpr unsigned MaxPhis = 6;
  const auto *Join = find_if(drop_begin(Blocks), [](const BasicBlock *BB) {
    return isa<PHINode>(BB->front());
  });
  if (Join != Blocks.end()) {
    Outcome Best = Outcome::Other;
    for (auto [I, Phi] : zip(seq(MaxPhis), (*Join)->phis()))
      Best = std::min(
          Best, outcomeOf(*valueAlong(&Phi, {Blocks.begin(), Join + 1}), T));
    O[Feature::Passes][Slot] = code(Best);
  }

  const auto *Return = dyn_cast<ReturnInst>(Blocks.back()->getTerminator());
  if (!Return)
    return;
  const Value *Any = Return->getReturnValue();
  const Value *Here = Any ? valueAlong(Any, Blocks) : nullptr;
  O[Feature::Returns][Slot] = code(Here ? outcomeOf(*Here, T) : Outcome::Void);
  if (const auto *Phi = dyn_cast_or_null<PHINode>(Any);
      Phi && Phi->getNumIncomingValues() <= MaxUses)
    O[Feature::ReturnPeers][Slot] = amount(count(Phi->incoming_values(), Here));
}

using RegionTest = function_ref<bool(const BasicBlock *)>;

/// Returns bits for the kinds of use that a region makes of \p V.
static uint8_t usesIn(RegionTest InRegion, const Value *V) {
  if (!V || isa<Constant>(V) || V->hasNUsesOrMore(MaxUses))
    return 0;
  uint8_t Kinds = 0;
  for (const User *U : V->users())
    if (!isa<PHINode>(U) && InRegion(cast<Instruction>(U)->getParent()))
      Kinds |= isa<LoadInst, GetElementPtrInst>(U) ? 1
               : isa<CallBase>(U)                  ? 2
               : isa<CmpInst, SwitchInst>(U)       ? 4
                                                   : 8;
  return Kinds;
}

static Update updateIn(RegionTest InRegion, const Value *Loaded,
                       const Value *OtherSide, const Test &T, bool TestPassed,
                       const Contents &Body) {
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
    else if (&New == OtherSide)
      Kind = Update::OtherSide;
    else if (isa<CallBase>(New))
      Kind = Update::CallResult;
    else if (isa<BinaryOperator, GetElementPtrInst>(New))
      Kind = Update::Step;
    Most = std::max(Most, Kind);
  }
  return Most;
}

static uint8_t endKind(const BasicBlock &BB, const FunctionFacts &Facts) {
  const Instruction *End = BB.getTerminator();
  if (const auto *Branch = dyn_cast<BranchInst>(End)) {
    if (Branch->isUnconditional())
      return 1;
    bool IsCheck = Facts.rarity(*Branch->getSuccessor(0)) !=
                   Facts.rarity(*Branch->getSuccessor(1));
    return IsCheck ? 2 : 3;
  }
  return isa<ReturnInst>(End)                   ? 4
         : isa<SwitchInst, IndirectBrInst>(End) ? 5
                                                : 6;
}

void Observer::observeWay(const BasicBlock &From, const BasicBlock &To,
                          const BasicBlock *Other, const Test &T, unsigned Slot,
                          Observation &O) {
  auto Set = [&](Feature F, auto Value) { O[F][Slot] = code(Value); };
  const BlockContents &Start = Body.of(To);
  Path Blocks = straightPath(From, To);
  Set(Feature::Edge, edgeRole(From, To, Facts));
  Set(Feature::Predecessors, amount(Start.Predecessors));
  Set(Feature::Position,
      signedAmount(int64_t(Start.Position) - Body.of(From).Position));
  Set(Feature::First, From.getTerminator()->getSuccessor(0) == &To);
  if (Facts.PostDominators.dominates(&To, &From))
    Set(Feature::Rejoins, 2);
  else if (Other && succ_size(Other) <= 2)
    Set(Feature::Rejoins, is_contained(successors(Other), &To));
  observeOutcomes(Blocks, T, Slot, O);

  // Error handling is often shared, so a join counts as the way's head unless
  // the other way is sure to reach it too.
  Tally Head;
  const BasicBlock *Last = &To;
  const Function *Callee = nullptr;
  for (const BasicBlock *BB : drop_begin(Blocks)) {
    const BlockContents &B = Body.of(*BB);
    if (Facts.PostDominators.dominates(BB, &From) ||
        (BB != &To && B.Predecessors > 1) || Facts.isBackEdge(From, *BB))
      break;
    Head += B.Own;
    addWords(B.Words, Slot == 0 ? WordPlace::YesWay : WordPlace::NoWay, O);
    Callee = Callee ? Callee : B.FirstCallee;
    Last = BB;
  }
  Set(Feature::HeadSize, amount(Head.Size));
  Set(Feature::HeadCalls, amount(Head.Calls));
  Set(Feature::HeadStores, amount(Head.Stores));
  Set(Feature::HeadEnd, endKind(*Last, Facts));
  if (Callee) {
    Set(Feature::CalleeSize, 1 + amount(Module.symbol(*Callee).Size));
    Set(Feature::CalleeSites, amount(Module.callSites(*Callee)));
  }

  bool OwnsRegion =
      Facts.Dominators[&To]->getIDom() == Facts.Dominators[&From] &&
      (Start.Predecessors == 1 || Facts.Loops.isLoopHeader(&To));
  Tally Region = OwnsRegion ? Start.Region : Tally();
  Set(Feature::RegionSize, amount(Region.Size));
  Set(Feature::RegionBlocks, amount(Region.Blocks));
  Set(Feature::RegionCalls, amount(Region.Calls));
  Set(Feature::RegionStores, amount(Region.Stores));
  Set(Feature::RegionLoops, amount(Region.Loops));
  Set(Feature::RegionRare, amount(Region.RareBlocks));
  for (unsigned I = 0; I < code(Topic::Count); ++I)
    Set(says(static_cast<Topic>(I)),
        (Head.About >> I & 1) ? 2 : Region.About >> I & 1);

  if (!OwnsRegion)
    return;
  auto InRegion = [&](const BasicBlock *BB) {
    return Facts.Dominators.dominates(&To, BB);
  };
  bool Passed = Slot == 0;
  Set(Feature::UsesLeft, usesIn(InRegion, T.Left));
  Set(Feature::UsesRight, usesIn(InRegion, T.Right));
  Set(Feature::StoresLeft,
      updateIn(InRegion, T.Left, T.Right, T, Passed, Body));
  Set(Feature::StoresRight,
      updateIn(InRegion, T.Right, T.Left, T, Passed, Body));
}
