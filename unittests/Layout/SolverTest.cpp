//===- SolverTest.cpp - The solver as its users see it --------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Layout/Solver.h"
#include "TestGraphs.h"
#include "gmock/gmock.h"
#include <set>

using namespace llvm;
using namespace layline;
using namespace layline::test;
using testing::ElementsAre;

namespace {

class SolverTest : public testing::TestWithParam<Effort> {
protected:
  Order solve(const FlowGraph &Graph, const ScoreModel &Model = {}) const {
    SolverOptions Options;
    Options.Model = Model;
    Options.Level = GetParam();
    return solveLayout(Graph, Options);
  }

  /// Checks what solveLayout promises for every graph.
  void expectSound(const FlowGraph &Graph, const ScoreModel &Model = {}) const {
    Order Nodes = solve(Graph, Model);
    ASSERT_TRUE(isLayoutOf(Graph, Nodes));
    Order Incoming = identityOrder(Nodes.size());
    if (Nodes != Incoming) {
      EXPECT_GT(score(Graph, Nodes, Model), score(Graph, Incoming, Model));
    }
  }
};

INSTANTIATE_TEST_SUITE_P(Efforts, SolverTest,
                         testing::Values(Effort::Low, Effort::Normal,
                                         Effort::High));

TEST_P(SolverTest, IsSoundOnRandomGraphs) {
  for (const ScoreModel &Model : testModels())
    for (unsigned NumNodes = 0; NumNodes < 80; ++NumNodes)
      expectSound(randomGraph({NumNodes}, NumNodes), Model);
}

TEST_P(SolverTest, IsSoundOnExtremeCountsAndSizes) {
  for (uint64_t MaxSize : {uint64_t(0), uint64_t(1), UINT64_MAX - 1})
    for (unsigned NumNodes = 3; NumNodes < 40; ++NumNodes) {
      FlowGraph Graph = randomGraph({NumNodes, 0, MaxSize, 64}, NumNodes);
      expectSound(Graph);
      for (FlowEdge &E : Graph.Edges)
        E.Count = UINT64_MAX;
      expectSound(Graph);
    }
}

TEST_P(SolverTest, IsSoundOnExtremeModels) {
  const ScoreModel Models[] = {{0, 0, 0, 0, 0, 0},
                               {1e200, 1e-200, 1e200, 1, 1, UINT16_MAX},
                               {1e-320, 0, 0, 1e-320, UINT16_MAX, 1}};
  for (const ScoreModel &Model : Models)
    for (unsigned NumNodes = 3; NumNodes < 40; ++NumNodes)
      expectSound(randomGraph({NumNodes, 1, 100000, 64}, NumNodes), Model);
}

TEST_P(SolverTest, ComesCloseToBruteForceWhereJumpsOutgrowTheirReach) {
  double Found = 0, Best = 0;
  for (unsigned Seed = 0; Seed < 100; ++Seed) {
    FlowGraph Graph = randomGraph({7, 110, 400}, Seed);
    Found += score(Graph, solve(Graph));
    Best += bruteForceScore(Graph);
  }
  EXPECT_LE(Found, Best * (1 + 1e-9));
  EXPECT_GE(Found, Best * 0.995);
}

TEST_P(SolverTest, RecoversAShuffledPath) {
  for (uint32_t NumNodes : {5, 100, 1000}) {
    Order Path = shuffledOrder(NumNodes, 1);
    FlowGraph Graph = uniformGraph(NumNodes, 8, {});
    for (uint32_t I = 1; I < NumNodes; ++I)
      Graph.Edges.push_back(
          {Path[I - 1], Path[I], 1 + I % 7, EdgeKind::Conditional});
    EXPECT_EQ(solve(Graph), Path);
  }
}

TEST_P(SolverTest, ComesCloseToTheBoundOnAGraphThatIsCutIntoClusters) {
  FlowGraph Graph = randomGraph({10000}, 1);
  Order Nodes = solve(Graph);
  ASSERT_TRUE(isLayoutOf(Graph, Nodes));
  EXPECT_GE(score(Graph, Nodes), 0.95 * scoreUpperBound(Graph));
}

// The point of figure 3.2 in Breisacher's thesis. Letting the cold path 4-5
// fall into 3 gives the most fall-throughs, but pushes 3 away from the hot
// loop.
TEST_P(SolverTest, GivesUpAFallThroughToKeepHotCodeTogether) {
  FlowGraph Graph = uniformGraph(6, 100,
                                 {{0, 1, 1000},
                                  {1, 2, 995},
                                  {0, 3, 500},
                                  {3, 2, 505},
                                  {2, 0, 1400},
                                  {1, 4, 5},
                                  {4, 5, 5},
                                  {5, 3, 5}});
  ScoreModel FallThroughs = ScoreModel::fallThroughOnly();
  Order Most = solve(Graph, FallThroughs), Best = solve(Graph);
  EXPECT_THAT(Most, ElementsAre(0, 1, 2, 4, 5, 3));
  EXPECT_THAT(Best, ElementsAre(0, 1, 2, 3, 4, 5));
  EXPECT_GT(score(Graph, Most, FallThroughs), score(Graph, Best, FallThroughs));
  EXPECT_DOUBLE_EQ(score(Graph, Best), bruteForceScore(Graph));
}

TEST_P(SolverTest, GivesNoFallThroughToAJumpOnlyEdge) {
  FlowGraph Graph = uniformGraph(3, 8, {{0, 1, 90}, {0, 2, 10}});
  EXPECT_THAT(solve(Graph), ElementsAre(0, 1, 2));
  Graph.Edges[0].Kind = EdgeKind::JumpOnly;
  EXPECT_THAT(solve(Graph), ElementsAre(0, 2, 1));
}

TEST_P(SolverTest, AddsUpRepeatedEdges) {
  FlowGraph Graph =
      uniformGraph(3, 8, {{0, 2, 40}, {1, 1, 900}, {0, 1, 60}, {0, 2, 40}});
  EXPECT_THAT(solve(Graph), ElementsAre(0, 2, 1));
}

TEST_P(SolverTest, KeepsTheIncomingOrderAmongEquals) {
  FlowGraph Diamond =
      uniformGraph(4, 8, {{0, 2, 5}, {0, 1, 5}, {2, 3, 5}, {1, 3, 5}});
  EXPECT_EQ(solve(Diamond), identityOrder(4));
  // Only the last node has a reason to move.
  EXPECT_THAT(solve(uniformGraph(5, 8, {{0, 4, 5}})),
              ElementsAre(0, 4, 1, 2, 3));
  EXPECT_THAT(solve(uniformGraph(12, 8, {{0, 11, 5}, {7, 2, 0}})),
              ElementsAre(0, 11, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10));
}

TEST_P(SolverTest, PutsColdCodeAfterAllHotCode) {
  // Two hot pairs that no edge joins, each with a cold exit.
  FlowGraph Graph = uniformGraph(
      6, 2000, {{0, 3, 1000000}, {3, 1, 1}, {5, 4, 900000}, {4, 2, 1}});
  EXPECT_THAT(solve(Graph), ElementsAre(0, 3, 5, 4, 1, 2));
}

TEST_P(SolverTest, DoesNotDependOnTheOrderOfEdges) {
  for (uint32_t NumNodes : {6, 50, 500, 5000}) {
    FlowGraph Graph = randomGraph({NumNodes, 8, 9, 2}, NumNodes);
    Order Nodes = solve(Graph);
    std::reverse(Graph.Edges.begin(), Graph.Edges.end());
    EXPECT_EQ(solve(Graph), Nodes);
  }
}

TEST(SolverDeathTest, RejectsAnEdgeToAMissingNode) {
  FlowGraph Graph = uniformGraph(3, 8, {{0, 1, 1}, {1, 3, 1}});
  const char *Message = "malformed flow graph: edge 1 goes from node 1 to "
                        "node 3, but there are 3 nodes";
  EXPECT_EQ(toString(checkGraph(Graph)), Message);
  EXPECT_DEATH(solveLayout(Graph), Message);
}

TEST(ShuffledOrder, ReachesEveryOrderWithTheEntryFirst) {
  std::set<Order> Seen;
  for (unsigned Seed = 0; Seed < 300; ++Seed) {
    Order Nodes = shuffledOrder(5, Seed);
    EXPECT_TRUE(isLayoutOf(uniformGraph(5, 1, {}), Nodes));
    Seen.insert(Nodes);
  }
  EXPECT_EQ(Seen.size(), 24U);
  EXPECT_THAT(shuffledOrder(0, 1), ElementsAre());
}

TEST(ShuffledOrder, IsTheSameOnEveryHost) {
  EXPECT_THAT(shuffledOrder(8, 42), ElementsAre(0, 6, 5, 1, 2, 4, 3, 7));
}

} // namespace
