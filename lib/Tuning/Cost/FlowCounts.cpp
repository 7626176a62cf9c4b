//===- FlowCounts.cpp - Counts of blocks and edges ------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "FlowCounts.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/CFG.h"

using namespace llvm;
using namespace layline;

FlowCounts::FlowCounts(const Function &F)
    : F(F), Blocks(F.getMaxBlockNumber()) {
  for (const BasicBlock &BB : F) {
    Block &From = Blocks[BB.getNumber()];
    SmallDenseMap<const BasicBlock *, unsigned, 4> EdgeTo;
    for (const BasicBlock *To : successors(&BB)) {
      auto [It, IsNew] = EdgeTo.try_emplace(To, Edges.size());
      From.Successors.push_back(It->second);
      if (!IsNew)
        continue;
      for (Side *Each : {&From.Out, &Blocks[To->getNumber()].In}) {
        Each->Edges.push_back(Edges.size());
        ++Each->Unknown;
      }
      Edges.push_back({BB.getNumber(), To->getNumber(), std::nullopt});
    }
  }
}

void FlowCounts::setRuns(const BasicBlock &BB, double Runs) {
  Blocks[BB.getNumber()].Runs = Runs;
  Pending.push_back(BB.getNumber());
}

void FlowCounts::addToEdge(const BasicBlock &BB, unsigned Successor,
                           double Runs) {
  add(Edges[Blocks[BB.getNumber()].Successors[Successor]], Runs);
}

void FlowCounts::add(Edge &E, double Runs) {
  for (Side *Each : {&Blocks[E.From].Out, &Blocks[E.To].In}) {
    Each->Unknown -= !E.Runs;
    Each->Sum += Runs;
  }
  E.Runs = E.Runs.value_or(0) + Runs;
  append_values(Pending, E.From, E.To);
}

void FlowCounts::spread(double Runs, Side &Over) {
  if (!Over.Unknown)
    return;
  // A longjmp or an exit leaves a block by no edge, so sums need not agree.
  double Each = std::max(Runs - Over.Sum, 0.0) / Over.Unknown;
  for (unsigned Index : Over.Edges)
    if (!Edges[Index].Runs)
      add(Edges[Index], Each);
}

void FlowCounts::propagate() {
  while (!Pending.empty()) {
    Block &B = Blocks[Pending.back()];
    Pending.pop_back();
    for (const Side *Each : {&B.In, &B.Out})
      if (!B.Runs && !Each->Edges.empty() && !Each->Unknown)
        B.Runs = Each->Sum;
    for (Side *Each : {&B.In, &B.Out})
      if (B.Runs && (Each->Unknown == 1 || Each->Sum >= *B.Runs))
        spread(*B.Runs, *Each);
  }
}

void FlowCounts::complete() {
  propagate();
  for (const BasicBlock &BB : F)
    if (const Block &B = Blocks[BB.getNumber()];
        !B.Runs && (BB.isEHPad() || (pred_empty(&BB) && !BB.isEntryBlock())))
      setRuns(BB, 0);
  propagate();
  for (const BasicBlock *BB : ReversePostOrderTraversal(&F)) {
    Block &B = Blocks[BB->getNumber()];
    double Runs = B.Runs.value_or(std::max(B.In.Sum, B.Out.Sum));
    B.IsGuessed = B.Out.Unknown > 1;
    setRuns(*BB, Runs);
    spread(Runs, B.Out);
    propagate();
  }
}

double FlowCounts::runs(const BasicBlock &BB) const {
  return Blocks[BB.getNumber()].Runs.value_or(0);
}

SmallVector<double, 2> FlowCounts::edges(const BasicBlock &BB) const {
  const Block &B = Blocks[BB.getNumber()];
  SmallVector<double, 2> Counts;
  if (B.IsGuessed)
    return Counts;
  SmallDenseSet<unsigned, 4> Seen;
  for (unsigned Index : B.Successors)
    Counts.push_back(Seen.insert(Index).second ? Edges[Index].Runs.value_or(0)
                                               : 0);
  return Counts;
}
