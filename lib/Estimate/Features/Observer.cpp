//===- Observer.cpp - Compute the features of a branch --------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Estimate/Features/Observer.h"
#include "ObserveParts.h"
#include "layline/Estimate/Features/Samples.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace layline;

/// The previous test tells a step of an else-if chain from a lone check.
static void observeArrival(const BasicBlock &BB, const Test &T,
                           ContextFeatures &Seen) {
  const BasicBlock *Before = BB.getSinglePredecessor();
  const auto *Branch =
      Before ? dyn_cast<BranchInst>(Before->getTerminator()) : nullptr;
  if (!Branch || Branch->isUnconditional())
    return;
  Condition Previous(*Branch->getCondition());
  bool Passed = (Branch->getSuccessor(0) == &BB) == Previous.PassesIfTrue;
  Seen.PreviousRelation = Previous.Tests[0].Kind;
  if (&stripConversions(*Previous.Tests[0].Left) == &stripConversions(*T.Left))
    Seen.PreviousResult =
        Passed ? Arrival::PassedOnSameValue : Arrival::FailedOnSameValue;
  else
    Seen.PreviousResult = Passed ? Arrival::Passed : Arrival::Failed;
}

ContextFeatures Observer::observeContext(const Instruction &I, BranchKind Kind,
                                         const Test &First) {
  const BasicBlock &BB = *I.getParent();
  const Function &F = *BB.getParent();
  const BlockContents &Block = Body.of(BB);
  unsigned Depth = Facts.Dominators[&BB]->getLevel();
  ContextFeatures Seen;
  Seen.Kind = Kind;
  Seen.DepthInFunction = amount(Depth);
  Seen.BlockSize = amount(Block.Own.Size);
  Seen.BlockPredecessors = amount(Block.Predecessors);
  Seen.BlockCalls = amount(Block.Own.Calls);
  Seen.BlockStores = amount(Block.Own.Stores);
  Seen.FunctionBlocks = amount(Body.numBlocks());
  Seen.FunctionCallSites = amount(Module.callSites(F));
  Seen.ReturnType = typeKind(*F.getReturnType());
  Seen.FunctionSymbol =
      flagIf(F.isDiscardableIfUnused(), SymbolKinds::Discardable) |
      flagIf(F.getName().starts_with("_Z"), SymbolKinds::Mangled);
  if (I.isTerminator())
    observeArrival(BB, First, Seen);
  if (const auto *Made = dyn_cast<Instruction>(&stripConversions(*First.Left)))
    Seen.Age =
        optionalAmount(Depth - Facts.Dominators[Made->getParent()]->getLevel());

  const Loop *L = Facts.Loops.getLoopFor(&BB);
  if (!L)
    return Seen;
  LoopContents Inside = Body.of(*L);
  const BasicBlock *Header = L->getHeader();
  const Loop *Outer = L->getParentLoop();
  Seen.RoleInLoop =
      flagIf(Header == &BB, LoopRoles::Header) |
      flagIf(is_contained(successors(&BB), Header), LoopRoles::Latch);
  Seen.LoopHistory = Inside.History;
  Seen.LoopDepth = !Outer ? 1 : Outer->isOutermost() ? 2 : 3;
  Seen.SubLoops = amount(L->getSubLoops().size());
  Seen.LoopBlocks = amount(L->getNumBlocks());
  Seen.LoopSize = amount(Inside.Own.Size);
  Seen.LoopCalls = amount(Inside.Own.Calls);
  Seen.LoopStores = amount(Inside.Own.Stores);
  Seen.LoopPhis = amount(Inside.Phis);
  Seen.OuterLoopBlocks = amount(Outer ? Outer->getNumBlocks() : 0);
  Seen.LoopExits = amount(Inside.Exits);
  Seen.TripCount = amount(tripCount(First, Facts.Loops));
  Seen.DepthInLoop = amount(Depth - Facts.Dominators[Header]->getLevel());
  return Seen;
}

Observation Observer::observeTwoWay(const Instruction &I, const Condition &C) {
  const BasicBlock &From = *I.getParent();
  const auto *Branch = dyn_cast<BranchInst>(&I);
  const Test &First = C.Tests[0];
  Observation O;
  O.Context = observeContext(
      I, Branch ? BranchKind::Branch : BranchKind::Select, First);
  O.Context.NumTests = std::min<size_t>(C.Tests.size(), 4);
  for (auto [Seen, T] : zip(O.Tests, C.Tests))
    Seen = observeTest(T, From, Facts.Loops, Module);
  Samples Tried(Branch ? *Branch->getCondition() : *I.getOperand(0));
  Samples::Set Passing;
  for (auto [Index, Result] : enumerate(Tried.results()))
    Passing[Index] = Result == C.PassesIfTrue;
  O.Sample = Tried.observe(Passing);
  if (!Branch)
    return O;

  const BasicBlock *Pass = Branch->getSuccessor(!C.PassesIfTrue);
  const BasicBlock *Fail = Branch->getSuccessor(C.PassesIfTrue);
  O.on(Side::Pass) = observeSuccessor(From, *Pass, Fail, First, Side::Pass,
                                      Facts, Body, Module);
  O.on(Side::Fail) = observeSuccessor(From, *Fail, Pass, First, Side::Fail,
                                      Facts, Body, Module);
  return O;
}

namespace {
/// The case values that lead to one block, or to any.
struct Cases {
  void add(int64_t Value) {
    ++Count;
    Printable += Value > 0 && Value < 127 &&
                 (isPrint(static_cast<char>(Value)) ||
                  isSpace(static_cast<char>(Value)));
    Least = std::min(Least, Value);
    Greatest = std::max(Greatest, Value);
  }

  uint64_t Count = 0;
  uint64_t Printable = 0;
  int64_t Least = INT64_MAX;
  int64_t Greatest = INT64_MIN;
  Samples::Set Reaching;
};

/// Tells where a value stands among others, in 32nds.
class Ranking {
public:
  template <typename RangeT, typename KeyT> Ranking(RangeT &&Range, KeyT Key) {
    append_range(Sorted, map_range(Range, Key));
    sort(Sorted);
  }
  uint8_t of(int64_t Value) const {
    return 32 * (lower_bound(Sorted, Value) - Sorted.begin()) / Sorted.size();
  }

private:
  SmallVector<int64_t, 16> Sorted;
};
} // namespace

void Observer::observeCases(
    const Instruction &I,
    function_ref<void(const BasicBlock &, const Observation &)> Visit) {
  const BasicBlock &From = *I.getParent();
  const auto *Switch = dyn_cast<SwitchInst>(&I);
  const BasicBlock *Default = Switch ? Switch->getDefaultDest() : nullptr;

  // The labels of an indirect branch are mostly listed in the opcodes' order.
  MapVector<const BasicBlock *, Cases> Targets;
  Cases All;
  for (auto [Index, To] : enumerate(successors(&I))) {
    Cases &Here = Targets[To];
    if (Switch && Index == 0)
      continue;
    int64_t Value = Switch ? (Switch->case_begin() + (Index - 1))
                                 ->getCaseValue()
                                 ->getValue()
                                 .sextOrTrunc(64)
                                 .getSExtValue()
                           : static_cast<int64_t>(Index);
    Here.add(Value);
    All.add(Value);
  }

  Test T;
  T.Left = I.getOperand(0);
  Samples Tried(*T.Left);
  if (Switch) {
    SmallDenseMap<APInt, const BasicBlock *, 16> ByValue;
    for (const auto &Case : Switch->cases())
      ByValue[Case.getCaseValue()->getValue()] = Case.getCaseSuccessor();
    unsigned Bits = T.Left->getType()->getIntegerBitWidth();
    for (auto [Index, Result] : enumerate(Tried.results()))
      Targets[ByValue.lookup_or(APInt(Bits, Result), Default)].Reaching.set(
          Index);
  }
  Observation Shared;
  Shared.Context =
      observeContext(I, Switch ? BranchKind::Switch : BranchKind::Indirect, T);
  Shared.Tests[0] = observeTest(T, From, Facts.Loops, Module);
  if (Default)
    Shared.on(Side::Fail) = observeSuccessor(From, *Default, nullptr, T,
                                             Side::Fail, Facts, Body, Module);
  uint64_t Span = static_cast<uint64_t>(All.Greatest) - All.Least;
  bool AreCharacters = Switch && 2 * All.Printable >= All.Count;
  Shared.Case.AllSuccessors = amount(Targets.size());
  Shared.Case.AllValues = amount(All.Count);
  Shared.Case.Density = 8 * All.Count / SaturatingAdd<uint64_t>(Span, 1);
  Shared.Case.Printable = 8 * All.Printable / All.Count;

  auto Size = [&](const auto &To) { return Body.of(*To.first).Region.Size; };
  auto Position = [&](const auto &To) { return Body.of(*To.first).Position; };
  Ranking ByValue(Targets, [](const auto &To) { return To.second.Least; });
  Ranking BySize(Targets, Size), ByPosition(Targets, Position);
  for (const auto &Target : Targets) {
    const auto &[To, Here] = Target;
    Observation O = Shared;
    O.on(Side::Pass) = observeSuccessor(From, *To, Default, T, Side::Pass,
                                        Facts, Body, Module);
    if (Switch)
      O.Sample = Tried.observe(Here.Reaching);
    O.Case.Values = amount(Here.Count);
    O.Case.IsDefault = To == Default;
    O.Case.RankBySize = BySize.of(Size(Target));
    O.Case.RankByPosition = ByPosition.of(Position(Target));
    if (Here.Count) {
      O.Case.Least = signedAmount(Here.Least);
      O.Case.RankByValue = ByValue.of(Here.Least);
      O.Case.LeastKind = constantKind(Here.Least, AreCharacters);
      O.Case.GreatestKind = constantKind(Here.Greatest, AreCharacters);
    }
    Visit(*To, O);
  }
}
