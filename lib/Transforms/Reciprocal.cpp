//===- Reciprocal.cpp - Divide by multiplying -----------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// LLVM multiplies by a reciprocal only where the target can give the high half
// of a product. Here that half is put together from narrower products.
//
//===----------------------------------------------------------------------===//

#include "layline/Transforms/Reciprocal.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Support/DivisionByConstantInfo.h"

using namespace llvm;
using namespace layline;

/// Returns the high half of the unsigned product. No sum can overflow.
static Value *multiplyHigh(IRBuilderBase &B, Value *X, const APInt &Y) {
  unsigned Width = Y.getBitWidth(), Half = Width / 2;
  APInt Mask = APInt::getLowBitsSet(Width, Half);
  Value *XLow = B.CreateAnd(X, Mask), *XHigh = B.CreateLShr(X, Half);
  Value *YLow = B.getInt(Y & Mask), *YHigh = B.getInt(Y.lshr(Half));

  Value *Carry = B.CreateLShr(B.CreateMul(XLow, YLow), Half);
  Value *First = B.CreateAdd(B.CreateMul(XHigh, YLow), Carry);
  Value *Rest = B.CreateAnd(First, Mask);
  Value *Second = B.CreateAdd(B.CreateMul(XLow, YHigh), Rest);
  Value *High = B.CreateMul(XHigh, YHigh);
  High = B.CreateAdd(High, B.CreateLShr(First, Half));
  return B.CreateAdd(High, B.CreateLShr(Second, Half));
}

static Value *divideUnsigned(IRBuilderBase &B, Value *X, const APInt &Divisor) {
  auto Info = UnsignedDivisionByConstantInfo::get(Divisor);
  Value *Quotient = multiplyHigh(B, B.CreateLShr(X, Info.PreShift), Info.Magic);
  // The reciprocal has one bit more than fits.
  if (Info.IsAdd)
    Quotient = B.CreateAdd(B.CreateLShr(B.CreateSub(X, Quotient), 1), Quotient);
  return B.CreateLShr(Quotient, Info.PostShift);
}

static Value *divideSigned(IRBuilderBase &B, Value *X, const APInt &Divisor) {
  unsigned Top = Divisor.getBitWidth() - 1;
  auto Info = SignedDivisionByConstantInfo::get(Divisor);
  // Read as unsigned, a negative factor is too large by 2^Width. The magic
  // number stands for one that has the divisor's sign.
  Value *Quotient = multiplyHigh(B, X, Info.Magic);
  Quotient =
      B.CreateSub(Quotient, B.CreateAnd(B.CreateAShr(X, Top), Info.Magic));
  if (Divisor.isNegative())
    Quotient = B.CreateSub(Quotient, X);
  Quotient = B.CreateAShr(Quotient, Info.ShiftAmount);
  // Round towards zero.
  return B.CreateAdd(Quotient, B.CreateLShr(Quotient, Top));
}

/// Returns \p Rest divided by \p D, which is at most 4.
static Value *missingQuotient(IRBuilderBase &B, Value *Rest, const APInt &D) {
  // The error of the reciprocal, times Rest, has to stay below 2^Shift.
  if (2 * D.getActiveBits() + 6 <= D.getBitWidth()) {
    unsigned Shift = D.getBitWidth() - 3;
    APInt Factor = APInt::getOneBitSet(D.getBitWidth(), Shift).udiv(D) + 1;
    return B.CreateLShr(B.CreateMul(Rest, B.getInt(Factor)), Shift);
  }
  return B.CreateUDiv(Rest, B.getInt(D));
}

/// Divides by a number two bits shorter than a half. Three products without
/// carries give a quotient that is at most 3 too small, and a remainder that
/// fits in a half tells by how much.
static Value *divideBySmall(IRBuilderBase &B, Value *X, const APInt &Divisor,
                            bool WantsQuotient) {
  unsigned Width = Divisor.getBitWidth(), Half = Width / 2;
  APInt Mask = APInt::getLowBitsSet(Width, Half);
  APInt Reciprocal = APInt::getAllOnes(Width).udiv(Divisor);
  Value *XLow = B.CreateAnd(X, Mask), *XHigh = B.CreateLShr(X, Half);
  Value *Low = B.getInt(Reciprocal & Mask),
        *High = B.getInt(Reciprocal.lshr(Half));
  Value *Quotient = B.CreateMul(XHigh, High);
  Quotient = B.CreateAdd(Quotient, B.CreateLShr(B.CreateMul(XHigh, Low), Half));
  Quotient = B.CreateAdd(Quotient, B.CreateLShr(B.CreateMul(XLow, High), Half));

  APInt D = Divisor.trunc(Half);
  Type *Narrow = B.getIntNTy(Half);
  Value *Product = B.CreateMul(B.CreateTrunc(Quotient, Narrow), B.getInt(D));
  Value *Rest = B.CreateSub(B.CreateTrunc(X, Narrow), Product);
  if (WantsQuotient)
    return B.CreateAdd(Quotient,
                       B.CreateZExt(missingQuotient(B, Rest, D), X->getType()));
  // A difference that wraps around is the larger of the two.
  for (const APInt &Step : {D * 2, D}) {
    Value *Less = B.CreateSub(Rest, B.getInt(Step));
    Rest = B.CreateSelect(B.CreateICmpULT(Less, Rest), Less, Rest);
  }
  return B.CreateZExt(Rest, X->getType());
}

/// The same for a signed number, and a divisor three bits shorter than a half.
/// With signed halves in the reciprocal too, no sign has to be taken off first.
static Value *divideSignedBySmall(IRBuilderBase &B, Value *X,
                                  const APInt &Divisor) {
  unsigned Width = Divisor.getBitWidth(), Half = Width / 2;
  APInt Reciprocal = APInt::getAllOnes(Width).udiv(Divisor.abs());
  APInt Low = Reciprocal.trunc(Half).sext(Width),
        High = (Reciprocal - Low).lshr(Half), D = Divisor.abs().trunc(Half);
  Type *Narrow = B.getIntNTy(Half);
  Value *XLow = B.CreateAnd(X, APInt::getLowBitsSet(Width, Half)),
        *XHigh = B.CreateAShr(X, Half);
  // The small terms are added without carries, unless the divisor is tiny.
  Type *SumType =
      (Low.abs().lshr(1) + High + 4).isSignedIntN(Half) ? Narrow : X->getType();
  // Neither product overflows.
  auto Part = [&](Value *V, const APInt &Factor) {
    return B.CreateTrunc(B.CreateAShr(B.CreateMul(V, B.getInt(Factor)), Half),
                         SumType);
  };
  Value *Large = B.CreateMul(XHigh, B.getInt(High));
  Value *Small = Part(XHigh, Low);
  Small = B.CreateAdd(Small, Part(XLow, High));

  // Their sum is less than 1 too large, and less than 3 too small. A negative
  // number is rounded up.
  Value *Guess = B.CreateTrunc(Large, Narrow);
  Guess = B.CreateAdd(Guess, B.CreateTrunc(Small, Narrow));
  Value *Sign = B.CreateAShr(B.CreateTrunc(XHigh, Narrow), Half - 1);
  Value *Rest = B.CreateAnd(Sign, D - 1);
  Rest = B.CreateAdd(Rest, B.CreateTrunc(X, Narrow));
  Rest = B.CreateSub(Rest, B.CreateMul(Guess, B.getInt(D)));
  Value *Missing = missingQuotient(B, B.CreateAdd(Rest, B.getInt(D)), D);
  Small = B.CreateAdd(Small, B.CreateZExt(Missing, SumType));
  Small = B.CreateSub(Small, ConstantInt::get(SumType, 1));
  Value *Quotient = B.CreateAdd(Large, B.CreateSExt(Small, X->getType()));
  return Divisor.isNegative() ? B.CreateNeg(Quotient) : Quotient;
}

Value *layline::buildDivision(IRBuilderBase &B, Instruction::BinaryOps Opcode,
                              Value *X, const APInt &Divisor) {
  bool Signed = isSignedDivision(Opcode);
  bool WantsQuotient =
      Opcode == Instruction::SDiv || Opcode == Instruction::UDiv;
  bool IsSmall =
      (Signed ? Divisor.abs() : Divisor).getActiveBits() + 2 + Signed <=
      Divisor.getBitWidth() / 2;
  if (IsSmall && !Signed)
    return divideBySmall(B, X, Divisor, WantsQuotient);

  Value *Quotient = IsSmall  ? divideSignedBySmall(B, X, Divisor)
                    : Signed ? divideSigned(B, X, Divisor)
                             : divideUnsigned(B, X, Divisor);
  if (WantsQuotient)
    return Quotient;

  // A remainder that fits in a half needs only the low halves.
  Type *Narrow = fitsInHalf(Divisor, Signed)
                     ? B.getIntNTy(Divisor.getBitWidth() / 2)
                     : X->getType();
  Value *Product = B.CreateMul(B.CreateTrunc(Quotient, Narrow),
                               B.CreateTrunc(B.getInt(Divisor), Narrow));
  return B.CreateIntCast(B.CreateSub(B.CreateTrunc(X, Narrow), Product),
                         X->getType(), Signed);
}

Value *layline::buildWideDivision(IRBuilderBase &B,
                                  Instruction::BinaryOps Opcode, Value *X,
                                  const APInt &Divisor) {
  // The reciprocal is too large by less than 1 in 2^(2 Width), so the quotient
  // is by less than 1 in 2^Width. That cannot carry it to the next integer.
  unsigned Width = Divisor.getBitWidth();
  APInt Reciprocal =
      APInt::getAllOnes(2 * Width).udiv(Divisor.zext(2 * Width)) + 1;
  Value *Product = B.CreateMul(B.CreateZExt(X, B.getIntNTy(4 * Width)),
                               B.getInt(Reciprocal.zext(4 * Width)));
  Value *Quotient =
      B.CreateTrunc(B.CreateLShr(Product, 2 * Width), X->getType());
  return Opcode == Instruction::UDiv
             ? Quotient
             : B.CreateSub(X, B.CreateMul(Quotient, B.getInt(Divisor)));
}
