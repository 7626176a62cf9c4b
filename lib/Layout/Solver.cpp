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
  /// For each start, and then for the best of them.
  SearchLimits Screening, Limits;
};

/// Indexed by Effort. Beyond Normal, more time buys hardly any score on the
/// functions of gawk and zlib.
constexpr Plan Plans[] = {
    {5, {50, 8, 1, /*ShortensJumps=*/false}, {50, 10, 1}},
    {7, {300, 10, 1, /*ShortensJumps=*/false}, {300, 13, 1}},
    {MaxExactNodes, {300, 13, 1}, {3000, 18, 6}}};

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

/// Local search finds only what is near its start, and no one start is always
/// near the best order. So three get a quick search, and one of them goes on.
static Order chooseStart(const Problem &P, const Order &Incoming,
                         unsigned SplitThreshold,
                         const SearchLimits &Screening) {
  Order Best;
  int64_t BestScore = -1;
  auto Try = [&](Order Nodes) {
    if (Nodes == Best)
      return;
    improveLocally(P, Nodes, Screening);
    // A hair's gain may come from cold code between hot chains.
    constexpr unsigned MarginShift = 16;
    if (int64_t Score = P.score(Nodes);
        Score - BestScore > BestScore >> MarginShift) {
      BestScore = Score;
      Best = std::move(Nodes);
    }
  };
  Try(P.numNodes() <= MaxClusterNodes ? mergeChains(P, SplitThreshold)
                                      : mergeInClusters(P, SplitThreshold));
  Try(followMatching(P));
  Try(Incoming);
  return Best;
}

static const Plan &planFor(const Problem &P, Effort Level) {
  // A large graph spreads its weight so thinly that most of its arcs would
  // count as cold. Few functions are that large, so they can have more time.
  constexpr uint32_t Large = 768, Huge = 1 << 15;
  bool IsLarge = P.numNodes() > Large && P.numNodes() <= Huge;
  return Plans[unsigned(Level == Effort::Normal && IsLarge ? Effort::High
                                                           : Level)];
}

static Order runPhases(const Problem &P, const Order &Incoming,
                       const SolverOptions &Options) {
  const Plan &Steps = planFor(P, Options.Level);
  if (P.numNodes() <= Steps.ExactNodes)
    if (std::optional<Order> Best = searchExactly(P))
      return P.score(*Best) > P.score(Incoming) ? *Best : Incoming;

  Order Nodes =
      chooseStart(P, Incoming, Options.SplitThreshold, Steps.Screening);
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
