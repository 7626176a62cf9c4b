//===- ProgramCostTest.cpp - Tests of the cost of a program ---------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Tuning/Cost/ProgramCost.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace layline;

namespace {
constexpr SourceId Main = 1, Helper = 2;

/// main runs once, and calls helper 100 times.
SourceRuns source(const CallTimes &Measured = {}) {
  return SourceRuns(SourceUnit{{{Main, {}, true, false, {{Helper, 100}}, 0},
                                {Helper, {}, true, false, {}, 0}},
                               Measured});
}

FunctionCost code(StringRef Symbol, SourceId Id, double Instructions) {
  FunctionCost Cost;
  Cost.Symbol = Symbol;
  Cost.IsWeak = true;
  Cost.Source = Id;
  Cost.Own[Term::Instructions] = Instructions;
  return Cost;
}

Terms sumOf(ArrayRef<UnitCost> Units, const SourceRuns &Runs = source()) {
  CostWeights Weights;
  Weights.Calls = {{"listed", 7}, {"measured", 7}};
  Weights.OtherCalls = 1000;
  return costOfProgram(Units, Runs, {"ours"}, Weights).Sum;
}

TEST(ProgramCost, CountsAnInlineFunctionOnce) {
  UnitCost First = {code("main", Main, 1), code("helper", Helper, 10)};
  UnitCost Second = {code("helper", Helper, 99)};
  EXPECT_DOUBLE_EQ(sumOf({First, Second})[Term::Instructions], 1001);
}

TEST(ProgramCost, InlinedRunsLeaveTheBody) {
  UnitCost Unit = {code("main", Main, 1), code("helper", Helper, 10)};
  Unit[0].Inlined = {{.Source = Helper, .Runs = 75}};
  EXPECT_NEAR(sumOf({Unit})[Term::Instructions], 251, 1e-3);
}

TEST(ProgramCost, AnEarlyExitSparesOnlyTheShortestWay) {
  UnitCost Unit = {code("main", Main, 1), code("helper", Helper, 10)};
  Unit[0].Inlined = {{.Source = Helper, .EarlyReturns = 90}};
  Unit[1].Shortest[Term::Instructions] = 4;
  EXPECT_NEAR(sumOf({Unit})[Term::Instructions], 1001 - 90 * 4, 1e-3);
}

TEST(ProgramCost, InliningARecursionAddsNoWork) {
  SourceRuns Runs(SourceUnit{{{Main, {}, true, false, {{Main, 2}}, 0}}, {}});
  UnitCost Plain = {code("main", Main, 10)}, Inlined = {code("main", Main, 30)};
  Inlined[0].Inlined = {{.Source = Main, .Runs = 2, .Instructions = 20}};
  EXPECT_NEAR(sumOf({Inlined}, Runs)[Term::Instructions],
              sumOf({Plain}, Runs)[Term::Instructions], 1e-6);
}

TEST(ProgramCost, MeasuredCallsOutrankTheTable) {
  UnitCost Unit = {code("main", Main, 0)};
  Unit[0].Calls = {{"listed", 1}, {"measured", 2}, {"other", 1}, {"ours", 5}};
  EXPECT_DOUBLE_EQ(
      sumOf({Unit}, source({{"measured", {10, 300}}}))[Term::External],
      7 + 2 * 30 + 1000);
}

TEST(CacheModel, CodeThatFitsMissesOnce) {
  EXPECT_EQ(CacheModel(std::vector<double>(CacheLines, 1e6)).misses(1e6), 1);
}

TEST(CacheModel, CodeOfFourCachesMissesThreeTimesInFour) {
  CacheModel Cache(std::vector<double>(4 * CacheLines, 1e6));
  EXPECT_NEAR(Cache.misses(1e6), 0.75e6, 1e3);
  EXPECT_NEAR(Cache.misses(1e9), 1, 1e-3);
}
} // namespace
