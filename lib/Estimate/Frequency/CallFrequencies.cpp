//===- CallFrequencies.cpp - How often functions run ----------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Estimate/Frequency/CallFrequencies.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/Analysis/BlockFrequencyInfo.h"
#include "llvm/Analysis/BranchProbabilityInfo.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace layline;

std::vector<double> layline::blockFrequencies(Function &F) {
  DominatorTree Dominators(F);
  LoopInfo Loops(Dominators);
  BranchProbabilityInfo BPI(F, Loops, /*TLI=*/nullptr, &Dominators);
  BlockFrequencyInfo BFI(F, BPI, Loops);
  std::vector<double> Frequencies;
  for (BasicBlock &BB : F)
    Frequencies.push_back(
        static_cast<double>(BFI.getBlockFreq(&BB).getFrequency()) /
        BFI.getEntryFreq().getFrequency());
  return Frequencies;
}

MapVector<GlobalValue *, double>
layline::calleesOf(Function &F, ArrayRef<double> Frequencies) {
  MapVector<GlobalValue *, double> Callees;
  for (auto [BB, Frequency] : zip_equal(F, Frequencies))
    for (Instruction &I : BB)
      if (auto *Call = dyn_cast<CallBase>(&I); Call && !Call->getIntrinsicID())
        if (auto *Callee = dyn_cast<GlobalValue>(Call->getCalledOperand()))
          Callees[Callee] += Frequency;
  return Callees;
}

namespace {
struct CallNode {
  std::vector<const CallNode *> Callees;
};
} // namespace

template <> struct llvm::GraphTraits<const CallNode *> {
  using NodeRef = const CallNode *;
  using ChildIteratorType = std::vector<NodeRef>::const_iterator;
  static NodeRef getEntryNode(NodeRef Node) { return Node; }
  // NOLINTBEGIN(readability-identifier-naming)
  static auto child_begin(NodeRef Node) { return Node->Callees.begin(); }
  static auto child_end(NodeRef Node) { return Node->Callees.end(); }
  // NOLINTEND(readability-identifier-naming)
};

void layline::propagateCalls(ArrayRef<CallList> Graph,
                             MutableArrayRef<double> Runs) {
  // Errors multiply down a chain of calls, and would soon swamp all else.
  constexpr double MaxRuns = 1e6;
  std::vector<CallNode> Nodes(Graph.size());
  CallNode Root;
  for (auto [Node, Callees] : zip(Nodes, Graph)) {
    Root.Callees.push_back(&Node);
    for (auto [Callee, Calls] : Callees)
      Node.Callees.push_back(&Nodes[Callee]);
  }
  // Callees come first, and the root last.
  std::vector<std::vector<const CallNode *>> Components;
  for (auto It = scc_begin<const CallNode *>(&Root); !It.isAtEnd(); ++It)
    Components.push_back(*It);

  for (const auto &Component : drop_begin(reverse(Components))) {
    auto Members = map_range(
        Component, [&](const CallNode *Node) { return Node - Nodes.data(); });
    // How deep a recursion goes is unknown, so all in it count as equally hot.
    double Sum = 0;
    for (size_t Member : Members)
      Sum = std::min(Sum + Runs[Member], MaxRuns);
    for (size_t Member : Members)
      for (auto [Callee, Calls] : Graph[Member])
        Runs[Callee] += Sum * Calls;
    for (size_t Member : Members)
      Runs[Member] = Sum;
  }
}

static SmallPtrSet<const Value *, 4> constructorsOf(const Module &M) {
  SmallPtrSet<const Value *, 4> Constructors;
  const GlobalVariable *List = M.getNamedGlobal("llvm.global_ctors");
  if (List && List->hasInitializer())
    for (const Value *Entry : List->getInitializer()->operand_values())
      if (const auto *Fields = dyn_cast<ConstantStruct>(Entry))
        Constructors.insert(Fields->getOperand(1));
  return Constructors;
}

CallFrequencies layline::estimateCallFrequencies(Module &M) {
  CallFrequencies Result;
  for (Function &F : M)
    if (!F.isDeclarationForLinker())
      Result.try_emplace(&F);

  SmallPtrSet<const Value *, 4> Constructors = constructorsOf(M);
  std::vector<CallList> Graph;
  std::vector<double> Running, StartUp;
  for (auto &[F, Own] : Result) {
    StartUp.push_back(Constructors.contains(F));
    Running.push_back(!Constructors.contains(F) &&
                      (!F->hasLocalLinkage() || F->hasAddressTaken()));
    CallList &Edges = Graph.emplace_back();
    for (auto [Value, Calls] : calleesOf(*F, blockFrequencies(*F))) {
      auto *Callee = dyn_cast<Function>(Value);
      if (!Callee)
        continue;
      Own.Callees[Callee] = Calls;
      if (auto *It = Result.find(Callee); It != Result.end())
        Edges.emplace_back(It - Result.begin(), Calls);
    }
  }
  propagateCalls(Graph, Running);
  propagateCalls(Graph, StartUp);
  for (auto [Index, Entry] : enumerate(Result)) {
    Entry.second.Running = Running[Index];
    Entry.second.StartUp = StartUp[Index];
  }
  return Result;
}
