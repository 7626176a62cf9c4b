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

/// Returns \p Rest divided by \p D, which is at most 3.
static Value *missingQuotient(IRBuilderBase &B, Value *Rest, const APInt &D) {
  // The error of the reciprocal, times Rest, has to stay below 2^Shift.
  if (2 * D.getActiveBits() + 5 <= D.getBitWidth()) {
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

static Value *divideSignedBySmall(IRBuilderBase &B, Value *X,
                                  const APInt &Divisor, bool WantsQuotient) {
  Value *Sign = B.CreateAShr(X, Divisor.getBitWidth() - 1);
  auto WithSign = [&](Value *V) {
    return B.CreateSub(B.CreateXor(V, Sign), Sign);
  };
  Value *Result = divideBySmall(B, WithSign(X), Divisor.abs(), WantsQuotient);
  if (WantsQuotient && Divisor.isNegative())
    Sign = B.CreateNot(Sign);
  return WithSign(Result);
}

Value *layline::buildDivision(IRBuilderBase &B, Instruction::BinaryOps Opcode,
                              Value *X, const APInt &Divisor) {
  bool Signed = isSignedDivision(Opcode);
  bool WantsQuotient =
      Opcode == Instruction::SDiv || Opcode == Instruction::UDiv;
  if ((Signed ? Divisor.abs() : Divisor).getActiveBits() + 2 <=
      Divisor.getBitWidth() / 2)
    return (Signed ? divideSignedBySmall : divideBySmall)(B, X, Divisor,
                                                          WantsQuotient);

  Value *Quotient =
      Signed ? divideSigned(B, X, Divisor) : divideUnsigned(B, X, Divisor);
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
