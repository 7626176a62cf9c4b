//===- SequencesTest.cpp - Tests of the table of sequences ----------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Tuning/Sequence/Sequences.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/SourceMgr.h"
#include "gmock/gmock.h"

using namespace llvm;
using namespace layline;

namespace {
TEST(Sequences, TheLastBoxWins) {
  SequenceTable Table = cantFail(SequenceTable::parse(R"({
    "version": 1, "sequences": {"a": {}, "b": {}, "c": {}}, "default": "a",
    "boxes": [{"sequence": "b", "from": {"density": 2}},
              {"sequence": "c", "from": {"density": 5}, "to": {"loop-depth": 1}}]
  })"));
  EXPECT_EQ(Table.choose({1, 0}), "a");
  EXPECT_EQ(Table.choose({2, 0}), "b");
  EXPECT_EQ(Table.choose({5, 1}), "c");
  EXPECT_EQ(Table.choose({5, 2}), "b");
}

TEST(Sequences, TheBuiltInTableHasEveryKind) {
  SequenceTable Table =
      cantFail(SequenceTable::parse(SequenceTable::builtIn()));
  for (const char *Name :
       {"full", "compact", "memory-loops", "branchy-loops", "light"})
    EXPECT_EQ(Table.Sequences.count(Name), 1U) << Name;
}

TEST(Sequences, TraitsOfALoop) {
  LLVMContext Context;
  SMDiagnostic Problem;
  std::unique_ptr<Module> M = parseAssemblyString(R"(
    declare i1 @more(float)
    define void @f(ptr %p) {
      br label %loop
    loop:
      %q = getelementptr i8, ptr %p, i64 4
      %x = load float, ptr %q
      %c = call i1 @more(float %x)
      br i1 %c, label %loop, label %end
    end:
      ret void
    })",
                                                  Problem, Context);
  Function &F = *M->getFunction("f");
  DominatorTree Dominators(F);
  EXPECT_THAT(
      traitsOf(F, LoopInfo(Dominators)),
      testing::ElementsAre(26.0 / 6, 1, 1, 6, 2, 1.0 / 6, 1.0 / 6, 1.0 / 6, 0));
}
} // namespace
