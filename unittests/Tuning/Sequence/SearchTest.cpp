//===- SearchTest.cpp - Tests of the search for a pipeline ----------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Tuning/Sequence/Search.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace layline;

namespace {
using Model = function_ref<std::optional<double>(const Recipe &)>;

SearchResult search(const SearchOptions &Options, Model CostOf) {
  return searchRecipes(Options, 100, [&](MutableArrayRef<Candidate> Batch) {
    for (Candidate &C : Batch)
      C.Cost = CostOf(C.How);
  });
}

bool isRandom(const Recipe &R) { return R.Skipped.count("all"); }

TEST(Search, SpendsItsBudgetOnDistinctRecipes) {
  for (unsigned Budget : {0, 1, 5, 200}) {
    SearchResult Result =
        search({Budget, 1, true}, [](const Recipe &) { return 100; });
    std::set<std::vector<std::string>> Distinct;
    for (const Candidate &C : Result.Tried)
      Distinct.insert(C.How.flags());
    EXPECT_EQ(Distinct.size(), Budget + 3);
    EXPECT_EQ(Result.Tried[Result.Chosen].Name, "O2");
  }
}

TEST(Search, DependsOnItsSeed) {
  auto Last = [](uint64_t Seed) {
    return search({8, Seed, true}, [](const Recipe &) { return 101; })
        .Tried.back()
        .How.flags();
  };
  EXPECT_EQ(Last(1), Last(1));
  EXPECT_NE(Last(1), Last(2));
}

TEST(Search, ClimbsOverSeveralSteps) {
  SearchResult Result = search({100, 1, true}, [](const Recipe &R) {
    return isRandom(R) ? 200.0 : 100.0 - 3 * R.Skipped.size();
  });
  EXPECT_GE(Result.Tried[Result.Chosen].How.Skipped.size(), 5U);
}

TEST(Search, SkipsNoPassOnTopOfAll) {
  SearchResult Result = search(
      {100, 1, true}, [](const Recipe &R) { return isRandom(R) ? 50 : 100; });
  ASSERT_TRUE(isRandom(Result.Tried.back().How));
  for (const Candidate &C : Result.Tried)
    EXPECT_TRUE(!isRandom(C.How) || C.How.Skipped.size() == 1) << C.Name;
}

TEST(Search, NeverPicksWhatFailed) {
  SearchResult Result =
      search({12, 1, true}, [](const Recipe &) { return std::nullopt; });
  EXPECT_EQ(Result.Tried[Result.Chosen].Name, "O2");
}

TEST(Search, WithoutAProfileOnlyO2OrO3) {
  SearchResult Result = search({12, 1, false}, [](const Recipe &R) {
    return R.flags() == std::vector<std::string>{"-O3"} ? 99 : 10;
  });
  EXPECT_EQ(Result.Tried[Result.Chosen].Name, "O3");
}

TEST(Search, ASlightLeadDoesNotBeatALevel) {
  SearchResult Result = search({12, 1, true}, [](const Recipe &R) {
    return R.flags().size() > 1 ? 89.9 : R.Level == 3 ? 90 : 120;
  });
  EXPECT_EQ(Result.Tried[Result.Chosen].Name, "O3");
}
} // namespace
