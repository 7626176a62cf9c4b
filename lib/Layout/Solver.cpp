//===- Solver.cpp - Find an order with a high score -----------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Layout/Solver.h"
#include "Checks.h"
#include "Phases.h"
#include "layline/Layout/Random.h"
#include <numeric>

using namespace llvm;
using namespace layline;

namespace {

struct Plan {
  /// Graphs of up to this many nodes get the exact search.
  uint32_t ExactNodes;
  SearchLimits Limits;
};

/// Indexed by Effort. Beyond Normal, more time buys hardly any score on the
/// functions of gawk and zlib.
constexpr Plan Plans[] = {
    {5, {50, 10, 1}}, {7, {300, 13, 1}}, {MaxExactNodes, {3000, 18, 6}}};

} // namespace

static Order mergeInClusters(const Problem &P, unsigned SplitThreshold) {
  Clustering Clusters = findClusters(P);
  std::vector<uint32_t> Scratch(P.numNodes());
  MutableArrayRef<uint32_t> Rest = Clusters.Nodes;
  for (uint32_t Length : Clusters.Lengths) {
    MutableArrayRef<uint32_t> Cluster = Rest.take_front(Length);
    Rest = Rest.drop_front(Length);
    if (Length > 1)
      permute(Cluster,
              mergeChains(Problem(P, Cluster, Scratch), SplitThreshold));
  }
  return std::move(Clusters.Nodes);
}

static Order runPhases(const Problem &P, const Order &Incoming,
                       const SolverOptions &Options) {
  auto OrIncoming = [&](Order Nodes) {
    if (P.score(Nodes) <= P.score(Incoming))
      Nodes = Incoming;
    return Nodes;
  };
  const Plan &Steps = Plans[unsigned(Options.Level)];
  if (P.numNodes() <= Steps.ExactNodes)
    if (std::optional<Order> Best = searchExactly(P))
      return OrIncoming(std::move(*Best));

  Order Nodes = OrIncoming(P.numNodes() <= MaxClusterNodes
                               ? mergeChains(P, Options.SplitThreshold)
                               : mergeInClusters(P, Options.SplitThreshold));
  improveLocally(P, Nodes, Steps.Limits);
  return Nodes;
}

Order layline::solveLayout(const FlowGraph &Graph,
                           const SolverOptions &Options) {
  const ScoreModel &Model = Options.Model;
  requireValid(Graph, Model);
  Order Incoming = identityOrder(Graph.Sizes.size());
  if (Incoming.size() <= 2)
    return Incoming;

  Order Found = runPhases(Problem(Graph, Model), Incoming, Options);
  // The search rounds large counts, so confirm the gain with the exact score.
  if (Found != Incoming &&
      score(Graph, Found, Model) > score(Graph, Incoming, Model))
    return Found;
  return Incoming;
}

Order layline::identityOrder(uint32_t NumNodes) {
  Order Nodes(NumNodes);
  std::iota(Nodes.begin(), Nodes.end(), 0);
  return Nodes;
}

Order layline::shuffledOrder(uint32_t NumNodes, uint64_t Seed) {
  // std::shuffle differs between standard libraries.
  Order Nodes = identityOrder(NumNodes);
  Random Rng(Seed);
  for (uint32_t I = 2; I < NumNodes; ++I)
    std::swap(Nodes[I], Nodes[1 + Rng.below(I)]);
  return Nodes;
}
