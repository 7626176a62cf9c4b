//===- TestGraphs.cpp - Graphs and oracles for the solver's tests ---------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "TestGraphs.h"
#include <algorithm>
#include <random>

using namespace llvm;
using namespace layline;
using codelayout::EdgeCount;

FlowGraph test::randomGraph(const GraphShape &Shape, uint64_t Seed) {
  std::mt19937_64 Rng(Seed);
  FlowGraph Graph;
  for (uint32_t Src = 0; Src < Shape.NumNodes; ++Src) {
    Graph.Sizes.push_back(Shape.MinSize +
                          Rng() % (Shape.MaxSize - Shape.MinSize + 1));
    unsigned Degree = Rng() % 4;
    for (unsigned I = 0; I < Degree; ++I) {
      // As in real code, most edges are short.
      uint32_t Range = Rng() % 4 ? 5 : Shape.NumNodes;
      uint32_t Dst = (Src + Rng() % Range) % Shape.NumNodes;
      unsigned Shift = 63 - Rng() % Shape.CountBits;
      uint64_t Count = Rng() >> Shift;
      EdgeKind Kind = Rng() % 8 == 0 ? EdgeKind::JumpOnly
                      : Degree == 1  ? EdgeKind::Unconditional
                                     : EdgeKind::Conditional;
      Graph.Edges.push_back({Src, Dst, Count, Kind});
    }
  }
  return Graph;
}

FlowGraph test::uniformGraph(uint32_t NumNodes, uint64_t Size,
                             ArrayRef<EdgeCount> Edges) {
  FlowGraph Graph{std::vector(NumNodes, Size), {}};
  for (const EdgeCount &E : Edges)
    Graph.Edges.push_back(
        {uint32_t(E.src), uint32_t(E.dst), E.count, EdgeKind::Conditional});
  return Graph;
}

std::vector<EdgeCount> test::edgeCounts(const FlowGraph &Graph) {
  std::vector<EdgeCount> Edges;
  Edges.reserve(Graph.Edges.size());
  for (const FlowEdge &E : Graph.Edges)
    Edges.push_back({E.Src, E.Dst, E.Count});
  return Edges;
}

std::vector<ScoreModel> test::testModels() {
  return {ScoreModel(), ScoreModel::thesis(), ScoreModel::fallThroughOnly(),
          ScoreModel{0.25, 2, 0.5, 1, 512, 4096}};
}

double test::bruteForceScore(const FlowGraph &Graph, const ScoreModel &Model) {
  Order Nodes = identityOrder(Graph.Sizes.size());
  double Best = 0;
  do
    Best = std::max(Best, score(Graph, Nodes, Model));
  while (std::next_permutation(Nodes.begin() + 1, Nodes.end()));
  return Best;
}

bool test::isLayoutOf(const FlowGraph &Graph, Order Nodes) {
  if (!Nodes.empty())
    std::sort(Nodes.begin() + 1, Nodes.end());
  return Nodes == identityOrder(Graph.Sizes.size());
}
