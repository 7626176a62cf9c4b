//===- EntriesTest.cpp - Tests of what is listed --------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Tuning/Recipe/Entries.h"
#include "llvm/ADT/StringExtras.h"
#include "gmock/gmock.h"

using namespace llvm;
using namespace layline;
using testing::ElementsAre;

namespace {
CountedBranch branch(StringRef Key, double Held, double Failed, double Guess) {
  return {Key.str(),
          {"dir/a.c", 7},
          {{"", Held, Guess}, {"else", Failed, 1 - Guess}}};
}

std::vector<std::string> linesFor(std::vector<CountedBranch> Branches,
                                  StringRef Symbol = "f",
                                  StringRef Source = "\tif (x)\r") {
  SourceUnit Unit;
  Unit.Functions.emplace_back().Symbol = Symbol;
  Unit.Functions.back().Branches = std::move(Branches);
  std::vector<std::string> Lines;
  // An inline function has the same counts in each file.
  for (const ListEntry &Entry :
       branchEntries({Unit, Unit}, [&](const SourceLine &) { return Source; }))
    Lines.push_back(Entry.str());
  return Lines;
}

TEST(Entries, ListOnlyWhatTheGuessLacks) {
  EXPECT_THAT(linesFor({branch("aaaaaa.001", 900, 100, 0.2),
                        branch("bbbbbb.001", 700, 300, 0.7),
                        branch("cccccc.001", 0, 1000, 0.0005)}),
              ElementsAre("branch:f/aaaaaa=90%  # a.c:7: if (x)"));
}

TEST(Entries, EqualTestsShareALineOnlyIfTheyAgree) {
  EXPECT_THAT(linesFor({branch("aaaaaa.001", 1000, 0, 0.5),
                        branch("aaaaaa.002", 990, 10, 0.5)}),
              ElementsAre(testing::StartsWith("branch:f/aaaaaa=99%")));
  EXPECT_THAT(linesFor({branch("aaaaaa.001", 1000, 0, 0.5),
                        branch("aaaaaa.002", 0, 1000, 0.5)}),
              ElementsAre(testing::StartsWith("branch:f/aaaaaa.001=99%"),
                          testing::StartsWith("branch:f/aaaaaa.002=1.0%")));
}

TEST(Entries, KeepTheCostliestFewHundred) {
  std::vector<CountedBranch> Branches;
  for (unsigned I = 1; I <= 2000; ++I)
    Branches.push_back(branch(utostr(100000 + I) + ".001", I, 0, 0.5));
  std::vector<std::string> Lines = linesFor(Branches);
  ASSERT_EQ(Lines.size(), 220U);
  EXPECT_THAT(Lines.front(), testing::StartsWith("branch:f/101781="));
}

TEST(Entries, UsersTextStaysOnItsLine) {
  CountedBranch Wrong = branch("aaaaaa.001", 9, 1, 0.2);
  EXPECT_THAT(linesFor({Wrong}, "f\nfun:*"), ElementsAre());
  EXPECT_THAT(linesFor({Wrong}, "f", "a\033[2J"),
              ElementsAre(testing::EndsWith("a\\1B[2J")));
}
} // namespace
