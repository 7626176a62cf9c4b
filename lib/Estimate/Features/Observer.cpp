//===- Observer.cpp - Turn a choice into features -------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Estimate/Features/Observer.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace layline;

void Observer::observeContext(const Instruction &I, ChoiceKind Kind,
                              Observation &O) {
  const BasicBlock &BB = *I.getParent();
  const Function &F = *BB.getParent();
  const BlockContents &Own = Body.of(BB);
  unsigned Depth = Facts.Dominators[&BB]->getLevel();
  O[Feature::Choice][0] = code(Kind);
  O[Feature::Depth][0] = amount(Depth);
  O[Feature::OwnSize] = {amount(Own.Own.Size), amount(Own.Predecessors)};
  O[Feature::OwnEffects] = {amount(Own.Own.Calls), amount(Own.Own.Stores)};
  O[Feature::FunctionSize] = {amount(Body.numBlocks()),
                              amount(Module.callSites(F))};
  O[Feature::FunctionIs] = {
      code(typeKind(*F.getReturnType())),
      code(F.isDiscardableIfUnused() + 2 * F.getName().starts_with("_Z"))};

  const Loop *L = Facts.Loops.getLoopFor(&BB);
  if (!L)
    return;
  LoopContents Inside = Body.of(*L);
  bool IsLatch = is_contained(successors(&BB), L->getHeader());
  bool IsNested = L->getParentLoop() != nullptr;
  O[Feature::LoopRole] = {code((L->getHeader() == &BB) + 2 * IsLatch),
                          Inside.History};
  O[Feature::LoopNest] = {
      code(1 + IsNested + (IsNested && L->getParentLoop()->getParentLoop())),
      amount(L->getSubLoops().size())};
  O[Feature::LoopSize] = {amount(L->getNumBlocks()), amount(Inside.Calls)};
  O[Feature::LoopExits][0] = amount(Inside.Exits);
  O[Feature::Depth][1] =
      amount(Depth - Facts.Dominators[L->getHeader()]->getLevel());
}

/// The test just before tells a step of an else-if chain from a lone check.
static void observeArrival(const BasicBlock &BB, const Test &T,
                           Observation &O) {
  const BasicBlock *Before = BB.getSinglePredecessor();
  const auto *Branch =
      Before ? dyn_cast<BranchInst>(Before->getTerminator()) : nullptr;
  if (!Branch || Branch->isUnconditional())
    return;
  Condition Earlier(*Branch->getCondition());
  bool ByYes = (Branch->getSuccessor(0) == &BB) == Earlier.YesIfTrue;
  bool SameValue =
      &stripConversions(*Earlier.Tests[0].Left) == &stripConversions(*T.Left);
  O[Feature::Arrival] = {code(Earlier.Tests[0].Kind),
                         code(1 + ByYes + 2 * SameValue)};
}

Observation Observer::twoWay(const Instruction &I, const Condition &C) {
  Observation O;
  const auto *Branch = dyn_cast<BranchInst>(&I);
  observeContext(I, Branch ? ChoiceKind::Branch : ChoiceKind::Select, O);
  O[Feature::Choice][1] = std::min<size_t>(C.Tests.size(), 4);
  for (auto [Slot, T] : zip(seq(2U), C.Tests))
    observeTest(I, T, Slot, O);
  if (!Branch)
    return O;

  const BasicBlock &From = *I.getParent();
  const BasicBlock *Yes = Branch->getSuccessor(!C.YesIfTrue);
  const BasicBlock *No = Branch->getSuccessor(C.YesIfTrue);
  observeArrival(From, C.Tests[0], O);
  observeWay(From, *Yes, No, C.Tests[0], 0, O);
  observeWay(From, *No, Yes, C.Tests[0], 1, O);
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

void Observer::eachWay(
    const Instruction &I,
    function_ref<void(const BasicBlock &, Observation &)> Visit) {
  const BasicBlock &From = *I.getParent();
  const auto *Switch = dyn_cast<SwitchInst>(&I);
  const BasicBlock *Default = Switch ? Switch->getDefaultDest() : nullptr;

  // The labels of an indirect branch are mostly listed in the opcodes' order.
  MapVector<const BasicBlock *, Cases> Ways;
  Cases All;
  for (auto [Index, To] : enumerate(successors(&I))) {
    Cases &Here = Ways[To];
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
  Observation Shared;
  observeContext(I, Switch ? ChoiceKind::Switch : ChoiceKind::Indirect, Shared);
  observeTest(I, T, 0, Shared);
  observeArrival(From, T, Shared);
  if (Default)
    observeWay(From, *Default, nullptr, T, 1, Shared);
  uint64_t Span = static_cast<uint64_t>(All.Greatest) - All.Least;
  bool AreCharacters = Switch && 2 * All.Printable >= All.Count;
  Shared[Feature::Ways] = {amount(Ways.size()), amount(All.Count)};
  Shared[Feature::CaseSpread] = {
      code(8 * All.Count / SaturatingAdd<uint64_t>(Span, 1)),
      code(8 * All.Printable / All.Count)};

  auto Size = [&](const auto &Way) { return Body.of(*Way.first).Region.Size; };
  auto Place = [&](const auto &Way) { return Body.of(*Way.first).Position; };
  Ranking ByValue(Ways, [](const auto &Way) { return Way.second.Least; });
  Ranking BySize(Ways, Size), ByPlace(Ways, Place);
  for (const auto &Way : Ways) {
    const auto &[To, Here] = Way;
    Observation O = Shared;
    observeWay(From, *To, Default, T, 0, O);
    O[Feature::CaseCount] = {amount(Here.Count), To == Default};
    O[Feature::CaseRank] = {BySize.of(Size(Way)), ByPlace.of(Place(Way))};
    if (Here.Count) {
      O[Feature::CaseValue] = {signedAmount(Here.Least),
                               ByValue.of(Here.Least)};
      O[Feature::CaseIs] = {code(constantKind(Here.Least, AreCharacters)),
                            code(constantKind(Here.Greatest, AreCharacters))};
    }
    Visit(*To, O);
  }
}
