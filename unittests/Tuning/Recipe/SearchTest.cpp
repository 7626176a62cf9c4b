//===- SearchTest.cpp - Tests of the search for a recipe ------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Tuning/Recipe/Search.h"
#include "gmock/gmock.h"
#include <set>

using namespace llvm;
using namespace layline;

namespace {
SearchOptions withList(unsigned Budget) {
  SearchOptions Options;
  Options.Budget = Budget;
  for (const char *Name : {"f", "g"})
    Options.Entries.push_back({ListEntry::Heat, Name, "", "50% 1", ""});
  return Options;
}

std::vector<Candidate> search(const SearchOptions &Options,
                              function_ref<void(Candidate &)> Price) {
  return searchRecipes(Options, {"default", {"-O2"}, 100},
                       [&](auto Batch) { for_each(Batch, Price); });
}

void noGain(Candidate &C) { C.Cost = 100; }

TEST(Search, SpendsItsBudgetOnDistinctRecipes) {
  for (unsigned Budget : {0, 1, 5, 10, 200}) {
    std::vector<Candidate> Tried = search(withList(Budget), noGain);
    std::set<std::string> Distinct;
    for (const Candidate &C : Tried)
      Distinct.insert(C.How.summary());
    EXPECT_EQ(Distinct.size(), Budget + 2);
    EXPECT_THAT(finalists(Tried, 3), testing::IsEmpty());
  }
}

TEST(Search, LeavesWhatTheUserHasFixed) {
  SearchOptions Options = withList(10);
  Options.IsLevelFree = Options.IsGrowthFree = false;
  for (const Candidate &C : search(Options, noGain)) {
    EXPECT_EQ(C.How.Level, "-O2");
    EXPECT_EQ(C.How.Growth, std::nullopt);
  }
}

TEST(Search, GivesEachFunctionItsOwnPasses) {
  std::vector<Candidate> Tried = search(withList(10), [](Candidate &C) {
    C.FunctionCosts["f"] = C.How.Skip == "licm" ? 30 : 40;
    C.FunctionCosts["g"] = C.How.Skip.empty() ? 50 : 70;
    C.Cost = C.FunctionCosts["f"] + C.FunctionCosts["g"];
  });
  ASSERT_EQ(Tried.back().How.Entries.size(), 3U);
  EXPECT_EQ(Tried.back().How.Entries.back().str(), "skip:f=licm");
}

TEST(Search, FinalistsBuildAndDiffer) {
  std::vector<Candidate> Tried = {{"default", {}, 100}, {"failed", {}},
                                  {"good", {}, 95},     {"same", {}, 95},
                                  {"best", {}, 90},     {"worse", {}, 101}};
  EXPECT_THAT(finalists(Tried, 3), testing::ElementsAre(4, 2));
}
} // namespace
