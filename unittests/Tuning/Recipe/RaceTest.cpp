//===- RaceTest.cpp - Tests of the verdict on times -----------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Tuning/Recipe/Race.h"
#include "layline/Layout/Random.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace layline;

namespace {
TEST(Race, PairsTheLinkOrders) {
  TimeRatio Time({0.9, 1.8, 2.7}, {1, 2, 3});
  EXPECT_NEAR(Time.Ratio, 0.9, 1e-5);
  EXPECT_NEAR(Time.Error, 0, 1e-5);
}

TEST(Race, TakesTheFastestThatIsClearlyAhead) {
  Laps Default = {1, 1, 1}, Noisy = {0.5, 1.2, 1.1};
  EXPECT_EQ(winnerOf({Noisy, {0.99, 0.98, 0.99}, {0.96, 0.97, 0.96}}, Default),
            2U);
  EXPECT_EQ(winnerOf({Default, Noisy}, Default), std::nullopt);
}

TEST(Race, NeverTakesASlowerBuild) {
  Random Numbers(1);
  for (unsigned Round = 0; Round < 1000; ++Round) {
    std::vector<Laps> Builds(4, Laps(2 + Numbers.below(7)));
    for (Laps &Own : Builds)
      for (double &Time : Own)
        Time = Numbers.below(100) / 100.0;
    size_t Winner = winnerOf(Builds, Builds.front()).value_or(0);
    EXPECT_LE(TimeRatio(Builds[Winner], Builds.front()).Ratio, 1);
  }
}
} // namespace
