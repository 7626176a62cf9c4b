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
  F.Before.Jumps = JumpsSaved;
  F.OldBlocks = F.NewBlocks = {{1, 0, 4, 1, {3}, {}}};
  return F;
}

TEST(Ranking, ByTheJumpsSavedInAllCalls) {
  std::vector<FunctionRecord> All = {function("same", 0), function("loss", -1),
                                     function("often", 2), function("once", 3)};
  All[2].Weight = 10;
  rankFunctions(All);
  std::string Names;
  for (const FunctionRecord &F : All)
    Names += F.Name + " ";
  EXPECT_EQ(Names, "often once same loss ");
}

TEST(Patch, EditsNest) {
  EXPECT_EQ(applyEdits("a && b;", {{"", 0, 1, "x(", ")"},
                                   {"", 5, 6, "z(", "]"},
                                   {"", 0, 6, "y(", "}"}}),
            "y(x(a) && z(b]};");
}

TEST(Patch, KeepsLineEndsAndQuotesNames) {
  std::string Out;
  raw_string_ostream OS(Out);
  writeDiff("a b.c", "1\n2\n3\n4\r\n5", "1\n2\n3\n4\r\nx", OS);
  EXPECT_EQ(Out, "--- \"a/a b.c\"\n+++ \"b/a b.c\"\n@@ -2,4 +2,4 @@\n"
                 " 2\n 3\n 4\r\n-5\n\\ No newline at end of file\n"
                 "+x\n\\ No newline at end of file\n");
}

const std::string Header = R"(--- !Passed
Pass: layline
Name: Reordered
DebugLoc: { File: ./a.c, Line: 2, Column: 0 }
Function: _Z1fv
Args:
)";

TEST(Reader, ReadsLayoutsAndDecisions) {
  Record R = cantFail(readRemarks(Header + R"(
  - Gap: '1.50'
--- !Passed
Pass: layline
Name: Inlined
Function: _Z1fv
Args:
  - String: 'inlined '
  - Callee: _ZN1A1gEi
  - String: ' for '
  - Cost: '12'
)",
                                  "/build"));
  ASSERT_EQ(R.Functions.size(), 1u);
  const FunctionRecord &F = R.Functions[0];
  EXPECT_EQ(F.Name, "f()");
  EXPECT_EQ(F.Location.File, "/build/a.c");
  EXPECT_EQ(F.GapPercent, 1.5);
  ASSERT_EQ(F.Decisions.size(), 1u);
  EXPECT_EQ(F.Decisions[0].Text, "inlined A::g for 12");
  EXPECT_EQ(F.Decisions[0].Cost, 12u);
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
