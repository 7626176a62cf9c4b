//===- CallGraph.cpp - Runs, passed on through calls ----------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Estimate/Frequency/CallGraph.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/InstrTypes.h"

using namespace llvm;
using namespace layline;

CalleeMap layline::calleesOf(Function &F,
                             function_ref<double(const BasicBlock &)> Runs) {
  CalleeMap Callees;
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<CallBase>(&I); Call && !Call->getIntrinsicID())
      if (auto *Callee = dyn_cast<GlobalValue>(Call->getCalledOperand()))
        Callees[Callee] += Runs(*I.getParent());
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
