//===- CodeLayoutTest.cpp - The drop-in beside LLVM's function ------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/CodeLayout.h"
#include "TestGraphs.h"
#include "layline/Layout/Solver.h"
#include "gmock/gmock.h"
#include <type_traits>

using namespace llvm;
using namespace layline;
using namespace layline::test;
using testing::HasSubstr;

namespace {

static_assert(std::is_same_v<decltype(layline::computeExtTspLayout),
                             decltype(codelayout::computeExtTspLayout)>);

TEST(CodeLayout, ScoresAsLLVMDoes) {
  for (unsigned Seed = 1; Seed < 100; ++Seed) {
    FlowGraph Random = randomGraph({Seed, 0, Seed * 3, 64}, Seed);
    std::vector<codelayout::EdgeCount> Edges = edgeCounts(Random);
    FlowGraph Graph =
        cantFail(makeFlowGraph(Random.Sizes, Random.Sizes, Edges));
    Order Nodes = shuffledOrder(Seed, Seed);
    double Expected = codelayout::calcExtTspScore(
        std::vector<uint64_t>(Nodes.begin(), Nodes.end()), Graph.Sizes, Edges);
    EXPECT_NEAR(score(Graph, Nodes), Expected, Expected * 1e-12);
  }
}

TEST(CodeLayout, BeatsLLVMOnRandomGraphs) {
  double Ours = 0, Theirs = 0;
  for (unsigned NumNodes = 3; NumNodes < 100; ++NumNodes) {
    FlowGraph Graph = randomGraph({NumNodes}, NumNodes);
    std::vector<codelayout::EdgeCount> Edges = edgeCounts(Graph);
    std::vector<uint64_t> Counts(NumNodes);
    for (const codelayout::EdgeCount &E : Edges)
      Counts[E.dst] += E.count;
    auto ScoreOf = [&](auto Solve) {
      return codelayout::calcExtTspScore(Solve(Graph.Sizes, Counts, Edges),
                                         Graph.Sizes, Edges);
    };
    Ours += ScoreOf(layline::computeExtTspLayout);
    Theirs += ScoreOf(codelayout::computeExtTspLayout);
  }
  EXPECT_GT(Ours, Theirs);
}

TEST(CodeLayout, TakesGraphsTooSmallForLLVM) {
  EXPECT_THAT(layline::computeExtTspLayout({}, {}, {}), testing::IsEmpty());
  EXPECT_THAT(layline::computeExtTspLayout({4, 4}, {1, 1}, {{1, 0, 9}}),
              testing::ElementsAre(0, 1));
}

TEST(CodeLayout, SaysWhatIsMalformed) {
  EXPECT_THAT(toString(makeFlowGraph({4, 4}, {1}, {}).takeError()),
              HasSubstr("2 node sizes but 1 node counts"));
  // This source must not be mistaken for node 0.
  EXPECT_THAT(
      toString(makeFlowGraph({4, 4}, {1, 1}, {{uint64_t(1) << 32, 1, 1}})
                   .takeError()),
      HasSubstr("edge 0 goes from node 4294967296 to node 1"));
}

TEST(CodeLayoutDeathTest, StopsOnAMalformedGraph) {
  EXPECT_DEATH(layline::computeExtTspLayout({4, 4}, {1, 1}, {{0, 2, 1}}),
               "malformed flow graph: edge 0");
}

} // namespace
