//===- CodeLayout.cpp - A drop-in for LLVM's ExtTSP layout ----------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/CodeLayout.h"
#include "Checks.h"
#include "layline/Layout/Solver.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/Twine.h"

using namespace llvm;
using namespace layline;
using codelayout::EdgeCount;

Expected<FlowGraph> layline::makeFlowGraph(ArrayRef<uint64_t> NodeSizes,
                                           ArrayRef<uint64_t> NodeCounts,
                                           ArrayRef<EdgeCount> EdgeCounts) {
  if (NodeSizes.size() != NodeCounts.size())
    return malformed(Twine(NodeSizes.size()) + " node sizes but " +
                     Twine(NodeCounts.size()) + " node counts");
  if (Error Err = checkGraphSize(NodeSizes.size(), EdgeCounts.size()))
    return Err;

  SmallVector<uint32_t, 64> OutDegree(NodeSizes.size());
  for (size_t I = 0; I < EdgeCounts.size(); ++I) {
    const EdgeCount &E = EdgeCounts[I];
    if (Error Err = checkEdge(I, E.src, E.dst, NodeSizes.size()))
      return Err;
    ++OutDegree[E.src];
  }

  FlowGraph Graph{NodeSizes.vec(), {}};
  Graph.Edges.reserve(EdgeCounts.size());
  for (const EdgeCount &E : EdgeCounts)
    Graph.Edges.push_back({uint32_t(E.src), uint32_t(E.dst), E.count,
                           OutDegree[E.src] > 1 ? EdgeKind::Conditional
                                                : EdgeKind::Unconditional});
  return Graph;
}

std::vector<uint64_t>
layline::computeExtTspLayout(ArrayRef<uint64_t> NodeSizes,
                             ArrayRef<uint64_t> NodeCounts,
                             ArrayRef<EdgeCount> EdgeCounts) {
  Expected<FlowGraph> Graph = makeFlowGraph(NodeSizes, NodeCounts, EdgeCounts);
  if (!Graph)
    reportFatalUsageError(Graph.takeError());
  Order Nodes = solveLayout(*Graph);
  return {Nodes.begin(), Nodes.end()};
}
