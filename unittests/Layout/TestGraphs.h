//===- TestGraphs.h - Graphs and oracles for the solver's tests -----------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_UNITTESTS_LAYOUT_TESTGRAPHS_H
#define LAYLINE_UNITTESTS_LAYOUT_TESTGRAPHS_H

#include "layline/Layout/Score.h"
#include "llvm/Transforms/Utils/CodeLayout.h"

namespace layline::test {

struct GraphShape {
  uint32_t NumNodes;
  uint64_t MinSize = 1, MaxSize = 60;
  /// Counts have up to this many bits.
  unsigned CountBits = 12;
};

/// A graph with edges of every kind, among them self-loops, repeated edges,
/// edges that never run and edges to the entry.
FlowGraph randomGraph(const GraphShape &Shape, uint64_t Seed);

/// A graph of conditional edges between nodes of one size.
FlowGraph uniformGraph(uint32_t NumNodes, uint64_t Size,
                       llvm::ArrayRef<llvm::codelayout::EdgeCount> Edges);

std::vector<llvm::codelayout::EdgeCount> edgeCounts(const FlowGraph &Graph);

/// The named models, and one that breaks what they have in common.
std::vector<ScoreModel> testModels();

/// The highest score among all orders with the entry first.
double bruteForceScore(const FlowGraph &Graph, const ScoreModel &Model = {});

/// Whether \p Nodes is a permutation of the graph's nodes with the entry first.
bool isLayoutOf(const FlowGraph &Graph, Order Nodes);

} // namespace layline::test

#endif // LAYLINE_UNITTESTS_LAYOUT_TESTGRAPHS_H
