//===- ReportTest.cpp - Tests of the record and its forms -----------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Report/Writers.h"
#include "llvm/Support/JSON.h"
#include "gmock/gmock.h"

using namespace llvm;
using namespace layline;
using testing::HasSubstr;
using testing::Not;

namespace {

SourceLocation line(unsigned Line) { return {"a.c", Line, 0}; }

FunctionRecord function(const std::string &Name, double JumpsSaved) {
  FunctionRecord F;
  F.Symbol = F.Name = Name;
  F.Location = line(2);
  F.Old.Jumps = JumpsSaved;
  F.Old.Blocks = F.New.Blocks = {{0, 0, 0, 4, 1, {3}, {}}};
  return F;
}

/// Judges guesses at line 10 against one copy of that branch for each of
/// Counts.
std::vector<WrongGuess>
judge(const std::vector<unsigned> &Guessed,
      const std::vector<std::map<unsigned, uint64_t>> &Counts) {
  Record R{{function("f", 0)}, {}};
  for (unsigned To : Guessed)
    R.Functions[0].Guesses.push_back({line(10), line(To), 90, "model"});
  for (const auto &Copy : Counts) {
    R.Counts.push_back({line(10), {}});
    for (auto [To, Count] : Copy)
      R.Counts.back().Successors.emplace_back(line(To), Count);
  }
  return findWrongGuesses(R);
}

TEST(WrongGuesses, AddUpOverCopies) {
  auto Wrong = judge({20}, {{{11, 1}, {20, 5}}, {{11, 30}, {20, 2}}});
  ASSERT_EQ(Wrong.size(), 1u);
  EXPECT_EQ(Wrong[0].cost(), 24u);
  EXPECT_EQ(Wrong[0].Hint, "[[likely]]");
  EXPECT_EQ(Wrong[0].HintAt, line(11));
}

TEST(WrongGuesses, HintGoesOnTheFirstArm) {
  auto Wrong = judge({11}, {{{11, 1}, {20, 5}}});
  ASSERT_EQ(Wrong.size(), 1u);
  EXPECT_EQ(Wrong[0].Hint, "[[unlikely]]");
  EXPECT_EQ(Wrong[0].HintAt, line(11));
}

TEST(WrongGuesses, HintGoesOnTheHottestCase) {
  auto Wrong = judge({11}, {{{11, 1}, {15, 9}, {20, 5}}});
  ASSERT_EQ(Wrong.size(), 1u);
  EXPECT_EQ(Wrong[0].HintAt, line(15));
}

TEST(WrongGuesses, NoneWithoutClearEvidence) {
  EXPECT_TRUE(judge({11}, {{{11, 5}, {20, 5}}}).empty());
  EXPECT_TRUE(judge({11, 20}, {{{11, 1}, {20, 5}}}).empty());
  EXPECT_TRUE(judge({12}, {{{11, 1}, {20, 5}}}).empty());
  EXPECT_TRUE(judge({}, {{{11, 1}, {20, 5}}}).empty());
}

TEST(Ranking, ByGainAndOnceEach) {
  std::vector<FunctionRecord> All = {function("kept", 0), function("loss", -1),
                                     function("inline", 2), function("best", 3),
                                     function("inline", 2)};
  All[0].WhyKept = "no reason";
  rankFunctions(All);
  std::string Names;
  for (const FunctionRecord &F : All)
    Names += F.Name + " ";
  EXPECT_EQ(Names, "best inline loss kept ");
}

const std::string Header = R"(--- !Passed
Pass: layline
Name: Reordered
DebugLoc: { File: ./a.c, Line: 2, Column: 0 }
Function: _Z1fv
Args:
)";

TEST(Reader, ReadsBothLayouts) {
  Record R = cantFail(readRemarks(Header + R"(
  - OldJumps: '1.50'
  - Block: '0'
  - JumpTo: '1'
  - Taken: '5e-04'
  - Block: '1'
  - Block: '0'
  - Size: '12'
  - Line: '3'
)",
                                  "/build"));
  ASSERT_EQ(R.Functions.size(), 1u);
  const FunctionRecord &F = R.Functions[0];
  EXPECT_EQ(F.Name, "f()");
  EXPECT_EQ(F.Location.File, "/build/a.c");
  EXPECT_EQ(F.jumpsSaved(), 1.5);
  ASSERT_EQ(F.Old.Blocks.size(), 2u);
  EXPECT_EQ(F.Old.Blocks[0].Jumps.at(0).Taken, 0.0005);
  ASSERT_EQ(F.New.Blocks.size(), 1u);
  EXPECT_EQ(F.New.Blocks[0].Size, 12u);
  EXPECT_THAT(F.New.Blocks[0].Lines, testing::ElementsAre(3));
}

TEST(Reader, RejectsDamage) {
  EXPECT_THAT(toString(readRemarks(Header + "  - Gap: x\n", "").takeError()),
              HasSubstr("Gap is 'x'"));
  EXPECT_TRUE(
      errorToBool(readRemarks("--- !Passed\nPass: a\n", "").takeError()));
}

TEST(Writers, KeepAnyNameAsText) {
  Report R{{function("</script>\x1b[2J\xff", 1)}, std::nullopt};
  std::string Out;
  raw_string_ostream OS(Out);
  writeSummary(R, OS);
  EXPECT_THAT(Out, HasSubstr("</script>\\1B[2J\\FF"));

  Out.clear();
  writeJSON(R, OS);
  EXPECT_FALSE(errorToBool(json::parse(Out).takeError()));

  Out.clear();
  writeHTML(
      R, [](StringRef) -> StringRef { return "one\n<!--\r\nthree\nfour"; }, OS);
  EXPECT_THAT(Out, HasSubstr(R"("source":["\u003c!--","three"])"));
  EXPECT_THAT(Out, Not(HasSubstr("\"</script>")));
}

TEST(Writers, SurviveASourceFileThatShrank) {
  std::string Out;
  raw_string_ostream OS(Out);
  FunctionRecord F = function("f", 1);
  F.Location = line(50);
  writeHTML(
      {{F}, std::nullopt}, [](StringRef) -> StringRef { return "one"; }, OS);
  EXPECT_THAT(Out, HasSubstr(R"("source":[])"));
}

} // namespace
