//===- Division.cpp - Division by constants -------------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Transforms/Division.h"
#include "layline/Estimate/Frequency/Frequencies.h"
#include "layline/Support/Control.h"
#include "layline/Support/Eligibility.h"
#include "layline/Support/Reasons.h"
#include "layline/Transforms/Reciprocal.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Support/Debug.h"
#include "llvm/Support/DivisionByConstantInfo.h"
#include "llvm/Support/KnownBits.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace layline;

#define DEBUG_TYPE "layline-division"

STATISTIC(NumExpanded, "Divisions turned into multiplications");

/// A division is rare below the first of these runs, and counts as in a loop
/// from the second.
static constexpr double RareBelow = 0.2, LoopRuns = 2;

/// Returns true if \p F runs on a 32-bit processor that can give both halves of
/// a product.
static bool multiplyingIsFaster(const Function &F) {
  // SPARC V7 multiplies in software.
  return F.getParent()->getTargetTriple().isArch32Bit() &&
         F.getFnAttribute("target-cpu").getValueAsString() != "v7" &&
         !F.getFnAttribute("target-features")
              .getValueAsString()
              .contains("+soft-mul-div");
}

/// That takes LLVM one product.
static bool testsDivisibility(const BinaryOperator &I) {
  const APInt *Wanted = nullptr;
  CmpPredicate Relation;
  return is_contained({Instruction::URem, Instruction::SRem}, I.getOpcode()) &&
         I.hasOneUse() &&
         match(I.user_back(),
               m_ICmp(Relation, m_Specific(&I), m_APInt(Wanted))) &&
         ICmpInst::isEquality(Relation) &&
         (!isSignedDivision(I.getOpcode()) || Wanted->isZero()) &&
         I.user_back()->getParent() == I.getParent();
}

/// Returns true where instruction selection has a sequence that is as good.
static bool llvmExpands(const BinaryOperator &I, const APInt &Divisor) {
  bool Signed = isSignedDivision(I.getOpcode());
  if ((Signed ? Divisor.abs() : Divisor).isPowerOf2())
    return true;

  if (testsDivisibility(I))
    return true;

  // With 2^32 = 1 modulo the divisor's odd part, the halves can be added.
  return !Signed && Divisor.isIntN(32) &&
         (uint64_t(1) << 32) %
                 Divisor.lshr(Divisor.countr_zero()).getZExtValue() ==
             1;
}

/// Most dividends fit in a register, and the library is quick with those too.
/// So gives them a 32-bit division, on a path around \p I.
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

static void remarkExpanded(const BinaryOperator &I) {
  const APInt &Divisor = cast<ConstantInt>(I.getOperand(1))->getValue();
  OptimizationRemarkEmitter(I.getFunction(), /*BFI=*/nullptr).emit([&] {
    return OptimizationRemark(RemarkPassName, "Division", &I)
           << "turned a division by "
           << ore::NV("Divisor",
                      toString(Divisor, 10, isSignedDivision(I.getOpcode())))
           << " into multiplications";
  });
}

static void expand(BinaryOperator &I) {
  remarkExpanded(I);
  const APInt &Divisor = cast<ConstantInt>(I.getOperand(1))->getValue();
  IRBuilder<> B(&I);
  Value *X = I.getOperand(0);
  // Each use of an undef may see another value, and to branch on poison is
  // undefined.
  if (!isGuaranteedNotToBeUndefOrPoison(X))
    X = B.CreateFreeze(X);
  if (fitsInHalf(Divisor, isSignedDivision(I.getOpcode())))
    bypass(I, X, Divisor);
  B.SetInsertPoint(&I);
  I.replaceAllUsesWith(buildDivision(B, I.getOpcode(), X, Divisor));
  I.eraseFromParent();
}

static bool canExpand(const Instruction &I, bool Always) {
  const auto *Constant =
      I.isIntDivRem() ? dyn_cast<ConstantInt>(I.getOperand(1)) : nullptr;
  if (!Constant || !I.getType()->isIntegerTy())
    return false;
  const APInt &Divisor = Constant->getValue();
  if ((isSignedDivision(I.getOpcode()) ? Divisor.abs() : Divisor).ule(1))
    return false;
  unsigned Width = Divisor.getBitWidth();
  return Always ? Width % 2 == 0 && Width >= 4
                : Width == 64 && !llvmExpands(cast<BinaryOperator>(I), Divisor);
}

/// Returns true for a 32-bit division whose reciprocal has 33 bits. LLVM makes
/// up for the last one with four more instructions.
static bool wantsWideProduct(const Instruction &I) {
  const APInt *Divisor = nullptr;
  if (!I.getType()->isIntegerTy(32) ||
      !(match(&I, m_UDiv(m_Value(), m_APInt(Divisor))) ||
        match(&I, m_URem(m_Value(), m_APInt(Divisor)))) ||
      Divisor->ule(1) || Divisor->isPowerOf2() ||
      testsDivisibility(cast<BinaryOperator>(I)))
    return false;
  unsigned Zeros = computeKnownBits(I.getOperand(0), I.getDataLayout())
                       .countMinLeadingZeros();
  return UnsignedDivisionByConstantInfo::get(
             *Divisor, std::min(Zeros, Divisor->countl_zero()))
      .IsAdd;
}

static void useWideProduct(BinaryOperator &I) {
  remarkExpanded(I);
  IRBuilder<> B(&I);
  Value *X = B.CreateFreeze(I.getOperand(0));
  I.replaceAllUsesWith(buildWideDivision(
      B, I.getOpcode(), X, cast<ConstantInt>(I.getOperand(1))->getValue()));
  I.eraseFromParent();
}

static void remarkLeft(Instruction &I, StringRef Reason) {
  setWhyLeft(I, Reason);
  OptimizationRemarkEmitter(I.getFunction(), /*BFI=*/nullptr).emit([&] {
    return OptimizationRemarkMissed(RemarkPassName, "DivisionLeft", &I)
           << "left a division to the library: " << ore::NV("Reason", Reason);
  });
}

/// Returns how often \p I runs, if each function that other files can call is
/// called once.
static double runsOf(const Instruction &I, Frequencies &Heat) {
  const Function &F = *I.getFunction();
  double Calls = Heat.runs(F);
  // Enough that all but its rare divisions count as in a loop.
  if (!F.getEntryCount() &&
      (F.hasFnAttribute(Attribute::Hot) || controlOf(F) == Control::Force))
    Calls = std::max(Calls, LoopRuns / RareBelow);
  return Calls * Heat.runs(I);
}

/// Returns those of \p Divisions that are worth their bytes.
static SmallVector<BinaryOperator *, 8>
choose(ArrayRef<BinaryOperator *> Divisions, Module &M) {
  // A few, and then one for so many instructions, which adds about 5%.
  constexpr unsigned BaseBudget = 4, InstructionsForEach = 500;
  unsigned Budget = BaseBudget + M.getInstructionCount() / InstructionsForEach;
  Frequencies Heat(M);
  SmallVector<double, 8> Runs;
  for (const BinaryOperator *I : Divisions)
    Runs.push_back(runsOf(*I, Heat));
  auto Ranking = to_vector<8>(seq(Divisions.size()));
  sort(Ranking, [&](size_t A, size_t B) {
    return std::pair(Runs[A], B) > std::pair(Runs[B], A);
  });

  SmallVector<BinaryOperator *, 8> Chosen;
  for (size_t Index : Ranking) {
    LLVM_DEBUG(dbgs() << *Divisions[Index] << " runs " << Runs[Index]
                      << " times\n");
    if (Runs[Index] < RareBelow) {
      remarkLeft(*Divisions[Index], "it is rare");
    } else if (Runs[Index] < LoopRuns && !Budget) {
      remarkLeft(*Divisions[Index],
                 "it is in no loop, and the file has many such");
    } else {
      Budget -= Runs[Index] < LoopRuns;
      Chosen.push_back(Divisions[Index]);
    }
  }
  return Chosen;
}

bool layline::expandDivisions(Module &M,
                              function_ref<bool(const Function &)> Wanted,
                              bool Always) {
  SmallVector<BinaryOperator *, 8> Divisions, Narrow;
  bool HasWideProduct = M.getTargetTriple().getArch() == Triple::x86_64;
  for (Function &F : M) {
    if (F.isDeclarationForLinker() || !Wanted(F) || whyOff(F) || F.hasOptSize())
      continue;
    bool MayExpand = Always || multiplyingIsFaster(F);
    for (Instruction &I : instructions(F))
      if (MayExpand && canExpand(I, Always))
        Divisions.push_back(cast<BinaryOperator>(&I));
      else if (HasWideProduct && wantsWideProduct(I))
        Narrow.push_back(cast<BinaryOperator>(&I));
  }
  // That is less code too, so it need not be hot.
  for (BinaryOperator *I : Narrow)
    useWideProduct(*I);
  if (!Always && !Divisions.empty())
    Divisions = choose(Divisions, M);
  for (BinaryOperator *I : Divisions)
    expand(*I);
  NumExpanded += Divisions.size() + Narrow.size();
  return !Divisions.empty() || !Narrow.empty();
}
