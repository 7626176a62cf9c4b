//===- PhasesTest.cpp - Each phase of the solver on its own ---------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Phases.h"
#include "Arrangement.h"
#include "Matching.h"
#include "Phases.h"
#include "TestGraphs.h"
#include "layline/Layout/Random.h"
#include "layline/Layout/Solver.h"
#include "gmock/gmock.h"
#include <numeric>

using namespace llvm;
using namespace layline;
using namespace layline::test;
using testing::ElementsAre;

namespace {

TEST(Problem, RanksOrdersExactlyAsTheScoreDoes) {
  for (unsigned Seed = 0; Seed < 50; ++Seed) {
    FlowGraph Graph = randomGraph({40, 0, 100}, Seed);
    Problem P(Graph, {});
    double Unit = P.Forward.peak() / ScoreModel().ForwardWeight;
    Order A = shuffledOrder(40, Seed), B = identityOrder(40);
    EXPECT_NEAR((P.score(A) - P.score(B)) / Unit,
                score(Graph, A) - score(Graph, B), 1e-6);
  }
}

TEST(Arrangement, EachGainMatchesAFullRescore) {
  for (const ScoreModel &Model : testModels())
    for (uint32_t NumNodes : {4, 30, 150})
      for (uint64_t MaxSize : {3, 200}) {
        Problem P(randomGraph({NumNodes, 0, MaxSize}, NumNodes), Model);
        Arrangement Layout(P, identityOrder(NumNodes));
        for (unsigned Seed = 0; Seed < 200; ++Seed) {
          Order Cuts = shuffledOrder(NumNodes + 1, Seed);
          std::sort(Cuts.begin() + 1, Cuts.begin() + 4);
          Move M{Cuts[1], Cuts[2], Cuts[3]};
          int64_t Before = P.score(Layout.nodes());
          std::optional<int64_t> Gain = Layout.gain(M, 0, INT64_MIN);
          Layout.apply(M);
          ASSERT_EQ(Gain, P.score(Layout.nodes()) - Before);

          Arrangement Fresh(P, Layout.nodes());
          for (uint32_t Cut = 0; Cut <= NumNodes; ++Cut)
            ASSERT_EQ(Layout.bondAt(Cut), Fresh.bondAt(Cut));
        }
      }
}

/// The weight of the heaviest matching that uses no node of the two masks.
double bruteForceMatching(ArrayRef<Pairing> Pairs, unsigned Sources,
                          unsigned Targets) {
  if (Pairs.empty())
    return 0;
  auto [Src, Dst, Weight] = Pairs.front();
  double Without = bruteForceMatching(Pairs.drop_front(), Sources, Targets);
  if ((Sources >> Src | Targets >> Dst) & 1)
    return Without;
  return std::max(Without, Weight + bruteForceMatching(Pairs.drop_front(),
                                                       Sources | 1U << Src,
                                                       Targets | 1U << Dst));
}

TEST(Matching, IsTheHeaviest) {
  constexpr uint32_t NumNodes = 7;
  for (unsigned Seed = 0; Seed < 300; ++Seed) {
    Random Rng(Seed);
    std::vector<Pairing> Pairs;
    for (uint32_t I = 0; I < NumNodes * NumNodes; ++I)
      if (Rng.below(3) == 0)
        Pairs.push_back({I / NumNodes, I % NumNodes, double(Rng.below(9))});
    double Sum = 0;
    unsigned Sources = 0, Targets = 0;
    for (auto [Src, Dst, Weight] : heaviestMatching(NumNodes, Pairs)) {
      ASSERT_FALSE((Sources >> Src | Targets >> Dst) & 1);
      Sources |= 1U << Src;
      Targets |= 1U << Dst;
      Sum += Weight;
    }
    EXPECT_EQ(Sum, bruteForceMatching(Pairs, 0, 0));
  }
}

TEST(Matching, GivesUpTheHottestEdgeForTwoOthers) {
  FlowGraph Graph = uniformGraph(4, 10, {{0, 3, 10}, {0, 1, 9}, {2, 3, 9}});
  EXPECT_THAT(followMatching(Problem(Graph, {})), ElementsAre(0, 1, 2, 3));
}

TEST(Matching, OpensACycleAtItsLightestEdge) {
  FlowGraph Graph = uniformGraph(4, 10, {{1, 2, 5}, {2, 3, 9}, {3, 1, 9}});
  EXPECT_THAT(followMatching(Problem(Graph, {})), ElementsAre(0, 2, 3, 1));
}

TEST(ChainMerging, EachGainMatchesAFullRescore) {
  for (const ScoreModel &Model : testModels())
    for (unsigned Threshold : {0, 4, 128})
      for (unsigned Seed = 0; Seed < 40; ++Seed) {
        FlowGraph Graph = randomGraph({3 + 2 * Seed, 0, 100}, Seed);
        Problem P(Graph, Model);
        std::vector<uint32_t> Scratch(P.numNodes());
        // The score of each chain, under each of its nodes.
        std::vector<int64_t> Scores(P.numNodes());
        auto Check = [&](ArrayRef<uint32_t> Chain, const Arc &Link,
                         int64_t Gain) {
          int64_t Score =
              Problem(P, Chain, Scratch).score(identityOrder(Chain.size()));
          EXPECT_EQ(Gain, Score - Scores[Link.Src] - Scores[Link.Dst]);
          for (uint32_t Node : Chain)
            Scores[Node] = Score;
        };
        EXPECT_TRUE(isLayoutOf(Graph, mergeChains(P, Threshold, Check)));
      }
}

TEST(ChainMerging, SplitsOnlyChainsUpToTheThreshold) {
  // 0 and 2 merge first, but the detour through 1 is worth more.
  Problem P(uniformGraph(3, 8, {{0, 2, 60}, {0, 1, 40}, {1, 2, 40}}), {});
  EXPECT_THAT(mergeChains(P, 1), ElementsAre(0, 2, 1));
  EXPECT_THAT(mergeChains(P, 2), ElementsAre(0, 1, 2));
}

TEST(ChainMerging, RotatesALoopSoThatItsExitFallsThrough) {
  Problem P(
      uniformGraph(5, 8, {{1, 2, 100}, {2, 3, 90}, {3, 1, 90}, {2, 4, 10}}),
      {});
  EXPECT_THAT(mergeChains(P, 0), ElementsAre(0, 1, 2, 3, 4));
  EXPECT_THAT(mergeChains(P, 3), ElementsAre(0, 3, 1, 2, 4));
}

TEST(ExactSearch, MatchesBruteForce) {
  for (const ScoreModel &Model : testModels())
    for (unsigned Seed = 0; Seed < 150; ++Seed) {
      FlowGraph Graph = randomGraph({2 + Seed % 6}, Seed);
      Order Best = searchExactly(Problem(Graph, Model)).value_or(Order());
      ASSERT_TRUE(isLayoutOf(Graph, Best));
      EXPECT_NEAR(score(Graph, Best, Model), bruteForceScore(Graph, Model),
                  1e-6)
          << "seed " << Seed;
    }
}

TEST(ExactSearch, DeclinesWhereItWouldNotBeExact) {
  EXPECT_TRUE(searchExactly(Problem(uniformGraph(3, 320, {{2, 1, 1}}), {})));
  EXPECT_FALSE(searchExactly(Problem(uniformGraph(3, 321, {{2, 1, 1}}), {})));
  EXPECT_FALSE(searchExactly(Problem(uniformGraph(3, 320, {{2, 0, 1}}), {})));
  EXPECT_FALSE(searchExactly(Problem(uniformGraph(3, 0, {{2, 1, 1}}), {})));
}

TEST(LocalSearch, ImprovesShuffledOrdersOfAnyLength) {
  for (uint32_t NumNodes : {20, 200, 768, 769, 2000}) {
    FlowGraph Graph = randomGraph({NumNodes}, NumNodes);
    Problem P(Graph, {});
    Order Nodes = shuffledOrder(NumNodes, 1);
    int64_t Before = P.score(Nodes);
    improveLocally(P, Nodes, {300, 13, 1});
    ASSERT_TRUE(isLayoutOf(Graph, Nodes));
    EXPECT_GT(P.score(Nodes), Before);
  }
}

TEST(LocalSearch, StopsWhenItsBudgetIsSpent) {
  Problem P(randomGraph({50}, 1), {});
  Order Nodes = shuffledOrder(50, 1);
  improveLocally(P, Nodes, {0, 13, 1});
  EXPECT_EQ(Nodes, shuffledOrder(50, 1));
}

TEST(Clustering, LimitsTheSizeOfClusters) {
  FlowGraph Graph = randomGraph({3 * MaxClusterNodes}, 1);
  Clustering Clusters = findClusters(Problem(Graph, {}));
  EXPECT_TRUE(isLayoutOf(Graph, Clusters.Nodes));
  EXPECT_THAT(Clusters.Lengths, testing::Each(testing::Le(MaxClusterNodes)));
  EXPECT_EQ(
      std::accumulate(Clusters.Lengths.begin(), Clusters.Lengths.end(), 0U),
      Graph.Sizes.size());
}

TEST(Clustering, PutsHotClustersFirst) {
  Clustering Clusters =
      findClusters(Problem(uniformGraph(6, 8, {{2, 4, 1}, {5, 3, 100}}), {}));
  EXPECT_THAT(Clusters.Nodes, ElementsAre(0, 3, 5, 2, 4, 1));
  EXPECT_THAT(Clusters.Lengths, ElementsAre(1, 2, 2, 1));
}

} // namespace
