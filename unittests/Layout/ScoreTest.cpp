//===- ScoreTest.cpp - The score and its upper bound ----------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "TestGraphs.h"
#include "gmock/gmock.h"
#include <cmath>

using namespace llvm;
using namespace layline;
using namespace layline::test;

namespace {

TEST(Score, FollowsTheFormula) {
  FlowGraph Graph = uniformGraph(3, 64, {{0, 1, 100}});
  EXPECT_DOUBLE_EQ(score(Graph, {0, 1, 2}), 100);
  EXPECT_DOUBLE_EQ(score(Graph, {0, 2, 1}), 10 * (1 - 64.0 / 1024));
  EXPECT_DOUBLE_EQ(score(Graph, {1, 0, 2}), 10 * (1 - 128.0 / 640));
  Graph.Sizes[2] = 1024;
  EXPECT_EQ(score(Graph, {0, 2, 1}), 0);
}

TEST(Score, DependsOnTheKindOfEdgeAndOnTheModel) {
  FlowGraph Graph = uniformGraph(3, 64, {{0, 1, 100}});
  Graph.Edges[0].Kind = EdgeKind::Unconditional;
  EXPECT_DOUBLE_EQ(score(Graph, {0, 1, 2}), 105);
  EXPECT_DOUBLE_EQ(score(Graph, {0, 1, 2}, ScoreModel::thesis()), 100);
  EXPECT_DOUBLE_EQ(score(Graph, {0, 1, 2}, ScoreModel::fallThroughOnly()), 100);
  EXPECT_EQ(score(Graph, {0, 2, 1}, ScoreModel::fallThroughOnly()), 0);
  Graph.Edges[0].Kind = EdgeKind::JumpOnly;
  EXPECT_DOUBLE_EQ(score(Graph, {0, 1, 2}), 10);
}

TEST(Score, DoesNotWrapAroundOnHugeSizes) {
  FlowGraph Graph = uniformGraph(4, uint64_t(1) << 63, {{0, 3, 100}});
  EXPECT_EQ(score(Graph, {0, 1, 2, 3}), 0);
}

TEST(ScoreDeathTest, RejectsWhatIsNoPermutation) {
  FlowGraph Graph = uniformGraph(3, 1, {});
  EXPECT_DEATH(score(Graph, {0, 1}), "not a permutation");
  EXPECT_DEATH(score(Graph, {0, 1, 1}), "not a permutation");
  EXPECT_DEATH(score(Graph, {0, 1, 3}), "not a permutation");
}

TEST(ScoreDeathTest, RejectsBadWeights) {
  FlowGraph Graph = uniformGraph(1, 1, {});
  EXPECT_DEATH(score(Graph, {0}, {-1}), "negative or not finite");
  EXPECT_DEATH(score(Graph, {0}, {NAN}), "negative or not finite");
}

TEST(UpperBound, IsAtLeastTheOptimum) {
  for (const ScoreModel &Model : testModels())
    for (uint64_t MaxSize : {2, 60, 900})
      for (unsigned Seed = 0; Seed < 60; ++Seed) {
        FlowGraph Graph = randomGraph({1 + Seed % 6, 0, MaxSize}, Seed);
        EXPECT_GE(scoreUpperBound(Graph, Model) + 1e-6,
                  bruteForceScore(Graph, Model))
            << "seed " << Seed;
      }
}

TEST(UpperBound, IsTheBestMatchingWhenOnlyFallThroughsCount) {
  for (unsigned Seed = 0; Seed < 200; ++Seed) {
    FlowGraph Graph = randomGraph({6}, Seed);
    Order Next = identityOrder(6);
    uint64_t Best = 0;
    do {
      uint64_t Weight = 0;
      for (const FlowEdge &E : Graph.Edges)
        if (Next[E.Src] == E.Dst && E.Dst != E.Src && E.Dst != 0 &&
            E.Kind != EdgeKind::JumpOnly)
          Weight += E.Count;
      Best = std::max(Best, Weight);
    } while (std::next_permutation(Next.begin(), Next.end()));
    EXPECT_EQ(scoreUpperBound(Graph, ScoreModel::fallThroughOnly()), Best)
        << "seed " << Seed;
  }
}

} // namespace
