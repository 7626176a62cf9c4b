//===- SamplesTest.cpp - Tests of sample inputs ---------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Estimate/Features/Samples.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/SourceMgr.h"
#include "gtest/gtest.h"
#include <random>

using namespace llvm;
using namespace layline;

/// Builds an expression of \p X that is always defined. It depends only on
/// \p Seed, and folds to a constant if \p X is one.
static Value *randomExpression(Value *X, unsigned Seed, IRBuilder<> &B) {
  static constexpr Instruction::BinaryOps Operations[] = {
      Instruction::Add,  Instruction::Sub,  Instruction::Mul, Instruction::And,
      Instruction::Or,   Instruction::Xor,  Instruction::Shl, Instruction::LShr,
      Instruction::AShr, Instruction::UDiv, Instruction::URem};
  std::mt19937 Random(Seed);
  for (unsigned Step = 0; Step < 3; ++Step) {
    Type *Next = B.getIntNTy(8 << Random() % 4);
    X = B.CreateIntCast(X, Next, /*isSigned=*/Random() % 2);
    Value *Operand = ConstantInt::get(Next, 1 + Random() % 7);
    X = B.CreateBinOp(Operations[Random() % std::size(Operations)], X, Operand);
  }
  auto P = CmpInst::Predicate(CmpInst::FIRST_ICMP_PREDICATE + Random() % 10);
  Value *Bound =
      ConstantInt::getSigned(X->getType(), int(Random() % 200) - 100);
  return B.CreateSelect(B.CreateICmp(P, X, Bound), X, Bound);
}

TEST(Samples, AgreeWithConstantFolding) {
  LLVMContext Context;
  Module M("test", Context);
  IRBuilder<> B(Context);
  auto *F =
      Function::Create(FunctionType::get(B.getVoidTy(), B.getInt8Ty(), false),
                       GlobalValue::ExternalLinkage, "f", M);
  B.SetInsertPoint(BasicBlock::Create(Context, "", F));
  Samples Inputs(*F->getArg(0));
  for (unsigned Seed = 0; Seed < 300; ++Seed) {
    Samples Tried(*randomExpression(F->getArg(0), Seed, B));
    for (auto [Input, Result] : zip(Inputs.results(), Tried.results()))
      ASSERT_EQ(Result,
                cast<ConstantInt>(randomExpression(B.getInt8(Input), Seed, B))
                    ->getZExtValue())
          << "seed " << Seed << ", input " << Input;
  }
}

/// Returns the samples for which \p Body, a function of the byte %c, sets %r.
static std::pair<Samples::Set, SampleFeatures> passing(StringRef Body) {
  LLVMContext Context;
  SMDiagnostic Problem;
  std::string Text = R"(
    target datalayout = "e"
    @nibbles = constant [16 x i8] c"yyyyyyyyyynnnnnn"
    declare i32 @isdigit(i32)
    declare ptr @__ctype_b_loc()
    define i1 @f(i8 %c) {
      %w = zext i8 %c to i32
  )" + Body.str() + "\n ret i1 %r }";
  std::unique_ptr<Module> M = parseAssemblyString(Text, Problem, Context);
  Samples Tried(*M->getFunction("f")->back().back().getOperand(0));
  Samples::Set Passing;
  for (auto [Index, Result] : enumerate(Tried.results()))
    Passing[Index] = Result;
  return {Passing, Tried.observe(Passing)};
}

TEST(Samples, SeeOneQuestionInEachSpelling) {
  auto [Digits, Seen] = passing(R"(
    %d = add i8 %c, -48
    %r = icmp ult i8 %d, 10)");
  // Digits are 6% of a text, and the number zero is no digit.
  EXPECT_EQ(Seen.Text, 1 + 12);
  EXPECT_EQ(Seen.Zero, 1);
  EXPECT_EQ(Seen.Inputs, amount(1));

  EXPECT_EQ(Digits, passing(R"(
    %d = call i32 @isdigit(i32 %w)
    %r = icmp ne i32 %d, 0)")
                        .first);
  EXPECT_EQ(Digits, passing(R"(
    %where = call ptr @__ctype_b_loc()
    %table = load ptr, ptr %where
    %p = getelementptr i16, ptr %table, i32 %w
    %classes = load i16, ptr %p
    %d = and i16 %classes, 2048
    %r = icmp ne i16 %d, 0)")
                        .first);
  EXPECT_EQ(Digits, passing(R"(
    %low = and i32 %w, 15
    %p = getelementptr i8, ptr @nibbles, i32 %low
    %answer = load i8, ptr %p
    %a = icmp eq i8 %answer, 121
    %high = lshr i8 %c, 4
    %b = icmp eq i8 %high, 3
    %r = and i1 %a, %b)")
                        .first);
}
