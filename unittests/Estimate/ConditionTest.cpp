//===- ConditionTest.cpp - One spelling for each test ---------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Estimate/Features/Condition.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/NoFolder.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace layline;

namespace {
class ConditionTest : public testing::Test {
protected:
  ConditionTest() : M("test", Context), B(Context) {
    F = Function::Create(
        FunctionType::get(B.getVoidTy(), {B.getInt8Ty(), B.getInt8Ty()}, false),
        GlobalValue::ExternalLinkage, "f", M);
    B.SetInsertPoint(BasicBlock::Create(Context, "", F));
  }

  LLVMContext Context;
  Module M;
  IRBuilder<NoFolder> B;
  Function *F;
};

TEST_F(ConditionTest, PassSideIsWhereTheTestPasses) {
  for (CmpInst::Predicate P : ICmpInst::predicates())
    for (uint8_t Bound : {0, 1, 7, 127, 128, 255}) {
      Condition C(*B.CreateICmp(P, F->getArg(0), B.getInt8(Bound)));
      for (unsigned X = 0; X < 256; ++X) {
        bool IsTrue = ICmpInst::compare(APInt(8, X), APInt(8, Bound), P);
        ASSERT_EQ(C.Tests[0].passesFor(*B.getInt8(X)), IsTrue == C.PassesIfTrue)
            << X << ' ' << CmpInst::getPredicateName(P).str() << ' ' << +Bound;
      }
    }
}

TEST_F(ConditionTest, PassSideSurvivesSwapsAndInversions) {
  Value *X = F->getArg(0);
  for (CmpInst::Predicate P : ICmpInst::predicates())
    for (Value *Y :
         std::initializer_list<Value *>{F->getArg(1), B.getInt8(5)}) {
      Value *Plain = B.CreateICmp(P, X, Y);
      Condition Original(*Plain);
      Condition Swapped(*B.CreateICmp(CmpInst::getSwappedPredicate(P), Y, X));
      Condition Inverted(*B.CreateICmp(CmpInst::getInversePredicate(P), X, Y));
      EXPECT_EQ(Swapped.PassesIfTrue, Original.PassesIfTrue);
      EXPECT_NE(Inverted.PassesIfTrue, Original.PassesIfTrue);
      EXPECT_NE(Condition(*B.CreateNot(Plain)).PassesIfTrue,
                Original.PassesIfTrue);
      EXPECT_EQ(Inverted.Tests[0].Left, Original.Tests[0].Left);
      EXPECT_EQ(Inverted.Tests[0].Kind, Original.Tests[0].Kind);
    }
}

TEST_F(ConditionTest, ADisjunctionIsANegatedConjunction) {
  Value *IsZero = B.CreateICmpEQ(F->getArg(0), B.getInt8(0));
  Value *NotOne = B.CreateICmpNE(F->getArg(1), B.getInt8(1));
  Condition C(*B.CreateLogicalOr(IsZero, NotOne));
  ASSERT_EQ(C.Tests.size(), 2U);
  EXPECT_FALSE(C.PassesIfTrue);
  EXPECT_TRUE(C.Tests[0].Negated);
  EXPECT_FALSE(C.Tests[1].Negated);
}
} // namespace
