//===- DivisionTest.cpp - Tests of division by constants ------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Transforms/Reciprocal.h"
#include "llvm/IR/ConstantFold.h"
#include "llvm/IR/IRBuilder.h"
#include "gtest/gtest.h"
#include <random>

using namespace llvm;
using namespace layline;

namespace {
/// On a constant, the builder folds all that it would have emitted.
void check(IRBuilder<> &B, const APInt &Dividend, const APInt &Divisor) {
  using Op = Instruction;
  for (auto Opcode : {Op::UDiv, Op::URem, Op::SDiv, Op::SRem}) {
    bool Signed = Opcode == Op::SDiv || Opcode == Op::SRem;
    if (Divisor.ule(1) || (Signed && Divisor.isAllOnes()))
      continue;
    Constant *X = B.getInt(Dividend);
    Value *Right = ConstantFoldBinaryInstruction(Opcode, X, B.getInt(Divisor));
    ASSERT_EQ(buildDivision(B, Opcode, X, Divisor), Right)
        << Op::getOpcodeName(Opcode) << " i" << Dividend.getBitWidth() << " "
        << Dividend.getZExtValue() << ", " << Divisor.getZExtValue();
  }
}

TEST(Division, EveryPairAtSmallWidths) {
  LLVMContext Context;
  IRBuilder<> B(Context);
  for (unsigned Width : {4, 6, 8})
    for (unsigned Divisor = 0; Divisor < 1U << Width; ++Divisor)
      for (unsigned Dividend = 0; Dividend < 1U << Width; ++Dividend)
        ASSERT_NO_FATAL_FAILURE(
            check(B, APInt(Width, Dividend), APInt(Width, Divisor)));
}

TEST(Division, EverySmallDivisorAt14Bits) {
  LLVMContext Context;
  IRBuilder<> B(Context);
  for (int Divisor = -16; Divisor <= 16; ++Divisor)
    for (unsigned Dividend = 0; Dividend < 1U << 14; ++Dividend)
      ASSERT_NO_FATAL_FAILURE(
          check(B, APInt(14, Dividend), APInt(14, Divisor, /*isSigned=*/true)));
}

TEST(Division, AroundMultiplesAt64Bits) {
  LLVMContext Context;
  IRBuilder<> B(Context);
  // NOLINTNEXTLINE(bugprone-random-generator-seed)
  std::mt19937_64 Numbers(1);
  auto Any = [&] {
    APInt Value(64, Numbers());
    Value.lshrInPlace(Numbers() % 64);
    return Numbers() % 4 ? Value : -Value;
  };
  for (unsigned I = 0; I < 1000; ++I) {
    APInt Divisor = Any();
    if (Divisor.isZero())
      continue;
    for (const APInt &Near :
         {Any(), APInt::getMaxValue(64), APInt::getSignedMaxValue(64),
          APInt::getSignedMinValue(64)})
      for (const APInt &Multiple :
           {Near, Near - Near.urem(Divisor), Near - Near.srem(Divisor)})
        for (const APInt &Dividend : {Multiple - 1, Multiple, Multiple + 1})
          ASSERT_NO_FATAL_FAILURE(check(B, Dividend, Divisor));
  }
}
} // namespace
