//===- Division.cpp - Division by constants -------------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Scalar/Division.h"
#include "layline/Estimate/Eligibility.h"
#include "layline/Scalar/Reciprocal.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace layline;

static bool multiplyingIsFaster(const Function &F,
                                const TargetSubtargetInfo &Subtarget) {
  const Triple &Target = Subtarget.getTargetTriple();
  if (!Target.isX86() && !Target.isSPARC())
    return false;
  const TargetLowering &Lowering = *Subtarget.getTargetLowering();
  if (!Lowering.isTypeLegal(MVT::i64))
    return Lowering.isOperationLegalOrCustom(ISD::UMUL_LOHI, MVT::i32);
  // The first multiplies two bits a cycle, and the second divides quickly.
  StringRef CPU = F.getFnAttribute("target-cpu").getValueAsString();
  return Target.isSPARC() &&
         !Lowering.isOperationLegalOrCustom(ISD::MULHU, MVT::i64) &&
         !is_contained({"ultrasparc", "niagara2"},
                       CPU.empty() ? Subtarget.getCPU() : CPU);
}

/// Returns true where instruction selection has a way that is as good.
static bool llvmExpands(const BinaryOperator &I, const APInt &Divisor,
                        bool HasWideRegisters) {
  bool Signed = isSignedDivision(I.getOpcode());
  if ((Signed ? Divisor.abs() : Divisor).isPowerOf2())
    return true;

  // A test of divisibility takes one product.
  const APInt *Wanted = nullptr;
  CmpPredicate Relation;
  if (is_contained({Instruction::URem, Instruction::SRem}, I.getOpcode()) &&
      I.hasOneUse() &&
      match(I.user_back(), m_ICmp(Relation, m_Specific(&I), m_APInt(Wanted))) &&
      ICmpInst::isEquality(Relation) && (!Signed || Wanted->isZero()) &&
      I.user_back()->getParent() == I.getParent())
    return true;

  // With 2^32 = 1 modulo the divisor's odd part, the halves can be added.
  return !Signed && !HasWideRegisters && Divisor.isIntN(32) &&
         (uint64_t(1) << 32) %
                 Divisor.lshr(Divisor.countr_zero()).getZExtValue() ==
             1;
}

/// Most dividends fit in a register, and the library is quick with those too.
/// Gives them a way of their own around \p I.
static void bypass(BinaryOperator &I, Value *X, const APInt &Divisor) {
  unsigned Half = Divisor.getBitWidth() / 2;
  bool Signed = isSignedDivision(I.getOpcode());
  IRBuilder<> B(&I);
  Value *Low = B.CreateTrunc(X, B.getIntNTy(Half));
  Value *Fits = B.CreateICmpEQ(X, B.CreateIntCast(Low, X->getType(), Signed));
  Instruction *Narrow, *Wide;
  SplitBlockAndInsertIfThenElse(
      Fits, I.getIterator(), &Narrow, &Wide,
      MDBuilder(I.getContext()).createBranchWeights(3, 1));
  B.SetInsertPoint(&I);
  PHINode *Result = B.CreatePHI(X->getType(), 2);
  I.replaceAllUsesWith(Result);
  I.moveBefore(Wide->getIterator());
  Result->addIncoming(&I, Wide->getParent());
  B.SetInsertPoint(Narrow);
  Value *Short =
      B.CreateBinOp(I.getOpcode(), Low, B.getInt(Divisor.trunc(Half)));
  Result->addIncoming(B.CreateIntCast(Short, X->getType(), Signed),
                      Narrow->getParent());
}

static void expand(BinaryOperator &I, const APInt &Divisor,
                   bool HasWideRegisters) {
  OptimizationRemarkEmitter(I.getFunction(), /*BFI=*/nullptr).emit([&] {
    return OptimizationRemark(RemarkPassName, "Division", &I)
           << "turned a division by "
           << ore::NV("Divisor",
                      toString(Divisor, 10, isSignedDivision(I.getOpcode())))
           << " into multiplications";
  });
  IRBuilder<> B(&I);
  Value *X = I.getOperand(0);
  // Each use of an undef may see another value, and poison is no condition.
  if (!isGuaranteedNotToBeUndefOrPoison(X))
    X = B.CreateFreeze(X);
  if (!HasWideRegisters && fitsInHalf(Divisor, isSignedDivision(I.getOpcode())))
    bypass(I, X, Divisor);
  B.SetInsertPoint(&I);
  I.replaceAllUsesWith(
      buildDivision(B, I.getOpcode(), X, Divisor, HasWideRegisters));
  I.eraseFromParent();
}

bool layline::expandDivisions(Function &F, const TargetMachine &TM,
                              bool Always) {
  const TargetSubtargetInfo &Subtarget = *TM.getSubtargetImpl(F);
  if (whyOff(F) || F.hasOptSize() ||
      (!Always && !multiplyingIsFaster(F, Subtarget)))
    return false;
  bool HasWideRegisters = Subtarget.getTargetLowering()->isTypeLegal(MVT::i64);

  SmallVector<BinaryOperator *, 4> Divisions;
  for (Instruction &I : instructions(F)) {
    const auto *Constant =
        I.isIntDivRem() ? dyn_cast<ConstantInt>(I.getOperand(1)) : nullptr;
    if (!Constant || !I.getType()->isIntegerTy())
      continue;
    auto &Division = cast<BinaryOperator>(I);
    const APInt &Divisor = Constant->getValue();
    unsigned Width = Divisor.getBitWidth();
    if ((isSignedDivision(I.getOpcode()) ? Divisor.abs() : Divisor).ule(1) ||
        (Always
             ? Width % 2 || Width < 4
             : Width != 64 || llvmExpands(Division, Divisor, HasWideRegisters)))
      continue;
    Divisions.push_back(&Division);
  }
  for (BinaryOperator *I : Divisions)
    expand(*I, cast<ConstantInt>(I->getOperand(1))->getValue(),
           HasWideRegisters);
  return !Divisions.empty();
}
