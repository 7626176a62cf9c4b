//===- Spans.cpp - Bound what a loop will access --------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Spans.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace layline;

/// A loop of more turns, or with a longer step, fails the assumptions.
static constexpr unsigned TurnBits = 31, StepBits = 20;
/// Sums of a few such lengths still fit in an i64.
static constexpr unsigned MaxBits = 60;

Value *layline::toInteger(Value *Address, IRBuilder<> &B) {
  const DataLayout &DL = B.GetInsertBlock()->getDataLayout();
  APInt Offset(DL.getIndexTypeSizeInBits(Address->getType()), 0);
  if (auto *Field = dyn_cast<GEPOperator>(Address);
      Field && Field->hasAllConstantIndices() &&
      Field->accumulateConstantOffset(DL, Offset))
    Address = Field->getPointerOperand();
  return B.CreateAdd(
      B.CreatePtrToInt(Address, B.getIntNTy(Offset.getBitWidth())),
      B.getInt(Offset));
}

SpanBuilder::SpanBuilder(Loop &L, ScalarEvolution &SE)
    : B(L.getLoopPreheader()->getTerminator()), L(L), SE(SE),
      Expander(SE, "span", /*PreserveLCSSA=*/false), Assumed(B.getTrue()) {}

void SpanBuilder::assume(Value *Condition) {
  Assumed = B.CreateAnd(Assumed, Condition);
}

/// Returns \p V as an i64.
Value *SpanBuilder::assumeBits(Value *V, unsigned Bits) {
  V = B.CreateZExt(V, B.getInt64Ty());
  assume(B.CreateICmpULT(V, B.getInt64(uint64_t(1) << Bits)));
  return V;
}

/// Returns \p S as an integer, or null if it cannot be had before the loop.
Value *SpanBuilder::expand(const SCEV *S) {
  Type *Integer = SE.getEffectiveSCEVType(S->getType());
  if (Integer->getIntegerBitWidth() > 64 || !SE.isLoopInvariant(S, &L) ||
      !Expander.isSafeToExpandAt(S, &*B.GetInsertPoint()))
    return nullptr;
  Value *V = Expander.expandCodeFor(S, S->getType(), B.GetInsertPoint());
  if (V->getType()->isPointerTy())
    V = toInteger(V, B);
  // It may come from a load that the program would not have made.
  return isa<ConstantInt>(V) ? V : B.CreateFreeze(V);
}

/// The loop is left unless \p Condition is \p StaysIf.
Value *SpanBuilder::countTurns(Value *Condition, bool StaysIf) {
  Value *First = nullptr, *Second = nullptr;
  if (StaysIf
          ? match(Condition, m_LogicalAnd(m_Value(First), m_Value(Second)))
          : match(Condition, m_LogicalOr(m_Value(First), m_Value(Second)))) {
    Value *Count = countTurns(First, StaysIf);
    return Count ? Count : countTurns(Second, StaysIf);
  }
  auto *Test = dyn_cast<ICmpInst>(Condition);
  if (!Test)
    return nullptr;
  CmpInst::Predicate Stays =
      StaysIf ? Test->getPredicate() : Test->getInversePredicate();
  const SCEV *Left = SE.getSCEV(Test->getOperand(0)),
             *Right = SE.getSCEV(Test->getOperand(1));
  if (SE.isLoopInvariant(Left, &L)) {
    std::swap(Left, Right);
    Stays = CmpInst::getSwappedPredicate(Stays);
  }
  const auto *Counter = dyn_cast<SCEVAddRecExpr>(Left);
  if (!Counter || Counter->getLoop() != &L || Stays == CmpInst::ICMP_EQ)
    return nullptr;
  const auto *Step = dyn_cast<SCEVConstant>(Counter->getStepRecurrence(SE));
  Value *Start = Step ? expand(Counter->getStart()) : nullptr;
  Value *End = Start ? expand(Right) : nullptr;
  if (!End)
    return nullptr;

  // This need only be a good guess, as the last line checks it.
  APInt Stride = Step->getAPInt().abs();
  Value *Distance = Step->getAPInt().isNegative() ? B.CreateSub(Start, End)
                                                  : B.CreateSub(End, Start);
  APInt Rounding = CmpInst::isTrueWhenEqual(Stays) ? Stride : Stride - 1;
  Value *Count =
      B.CreateUDiv(B.CreateAdd(Distance, B.getInt(Rounding)), B.getInt(Stride));
  Value *Last = B.CreateAdd(Start, B.CreateMul(Count, Step->getValue()));
  assume(B.CreateICmp(CmpInst::getInversePredicate(Stays), Last, End));
  return assumeBits(Count, TurnBits);
}

Value *SpanBuilder::countTurns(const DominatorTree &Dominators) {
  for (BasicBlock *BB : L.blocks())
    if (auto *Branch = dyn_cast<BranchInst>(BB->getTerminator());
        !Turns && Branch && L.isLoopExiting(BB) &&
        Dominators.dominates(BB, L.getLoopLatch()))
      Turns = countTurns(Branch->getCondition(),
                         L.contains(Branch->getSuccessor(0)));
  return Turns;
}

std::optional<Span> SpanBuilder::ofRecurrence(const SCEVAddRecExpr &S) {
  const SCEV *Step = S.getStepRecurrence(SE);
  bool Falls = SE.isKnownNegative(Step);
  Value *Start = S.getLoop() == &L ? expand(S.getStart()) : nullptr;
  Value *Stride = expand(Falls ? SE.getNegativeSCEV(Step) : Step);
  if (!Start || !Stride)
    return std::nullopt;
  Value *Length = B.CreateMul(assumeBits(Stride, StepBits), Turns);
  if (Falls)
    Start = B.CreateSub(Start, B.CreateTrunc(Length, Start->getType()));
  auto *Known = dyn_cast<ConstantInt>(Stride);
  return Span{Start, Length,
              TurnBits +
                  (Known ? Known->getValue().getActiveBits() : StepBits)};
}

std::optional<Span> SpanBuilder::ofSum(const SCEVAddExpr &S) {
  std::optional<Span> Sum = of(S.getOperand(0));
  for (const SCEV *Term : drop_begin(S.operands())) {
    std::optional<Span> Next = Sum ? of(Term) : std::nullopt;
    if (!Sum || !Next)
      return std::nullopt;
    Sum = {B.CreateAdd(Sum->Low, Next->Low),
           B.CreateAdd(Sum->Length, Next->Length),
           std::max(Sum->Bits, Next->Bits) + 1};
  }
  return Sum;
}

std::optional<Span> SpanBuilder::ofProduct(const SCEVMulExpr &S) {
  const auto *Factor = dyn_cast<SCEVConstant>(S.getOperand(0));
  std::optional<Span> X =
      Factor && S.getNumOperands() == 2 ? of(S.getOperand(1)) : std::nullopt;
  if (!X)
    return std::nullopt;
  APInt Size = Factor->getAPInt().abs().zext(64);
  Value *Low = X->Low;
  if (Factor->getAPInt().isNegative())
    Low = B.CreateAdd(Low, B.CreateTrunc(X->Length, Low->getType()));
  return Span{B.CreateMul(Low, Factor->getValue()),
              B.CreateMul(X->Length, B.getInt(Size)),
              X->Bits + Size.getActiveBits()};
}

std::optional<Span> SpanBuilder::ofCast(const SCEVCastExpr &S) {
  std::optional<Span> X = of(S.getOperand());
  if (!X)
    return std::nullopt;
  bool IsSigned = isa<SCEVSignExtendExpr>(S);
  if (IsSigned || isa<SCEVZeroExtendExpr>(S)) {
    // The narrow numbers must not wrap around.
    unsigned Width = X->Low->getType()->getIntegerBitWidth();
    if (Width > 32)
      return std::nullopt;
    Value *Low = B.CreateIntCast(X->Low, B.getInt64Ty(), IsSigned);
    assume(B.CreateICmpSLE(B.CreateAdd(Low, X->Length),
                           B.getInt64(maxUIntN(Width - IsSigned))));
  }
  X->Low = B.CreateIntCast(X->Low, S.getType(), IsSigned);
  return X;
}

/// Returns the most by which \p S is ahead of \p From, a phi of the header, if
/// it is never behind. Looks through \p Left more choices at most.
std::optional<uint64_t>
SpanBuilder::maxAdvance(const SCEV *S, const PHINode &From, unsigned &Left) {
  constexpr unsigned MaxStep = 1 << 12;
  uint64_t Steps = 0;
  const SCEV *Rest = S;
  if (const auto *Sum = dyn_cast<SCEVAddExpr>(S)) {
    Rest = nullptr;
    for (const SCEV *Term : Sum->operands())
      if (APInt Most = SE.getUnsignedRangeMax(Term); Most.ule(MaxStep))
        Steps += Most.getZExtValue();
      else if (std::exchange(Rest, Term))
        return std::nullopt;
  }
  const auto *Unknown = dyn_cast_or_null<SCEVUnknown>(Rest);
  auto *Choice = Unknown ? dyn_cast<Instruction>(Unknown->getValue()) : nullptr;
  if (Choice == &From)
    return Steps;
  if (!isa_and_nonnull<PHINode, SelectInst>(Choice) || !Left ||
      !L.contains(Choice) ||
      (isa<PHINode>(Choice) && Choice->getParent() == L.getHeader()))
    return std::nullopt;
  --Left;
  uint64_t Most = 0;
  for (Value *V : drop_begin(Choice->operands(), isa<SelectInst>(Choice))) {
    std::optional<uint64_t> Own = maxAdvance(SE.getSCEV(V), From, Left);
    if (!Own)
      return std::nullopt;
    Most = std::max(Most, *Own);
  }
  return Steps + Most;
}

std::optional<Span> SpanBuilder::ofUnknown(const SCEVUnknown &S) {
  if (auto *And = dyn_cast<BinaryOperator>(S.getValue());
      And && And->getOpcode() == Instruction::And)
    for (Value *Operand : And->operands())
      if (Value *Mask = expand(SE.getSCEV(Operand)))
        return Span{Constant::getNullValue(Mask->getType()),
                    assumeBits(Mask, TurnBits), TurnBits};

  for (PHINode &Phi : L.getHeader()->phis()) {
    if (Phi.getType() != S.getType())
      continue;
    auto From = [&](BasicBlock *BB) {
      return SE.getSCEV(Phi.getIncomingValueForBlock(BB));
    };
    unsigned Left = 64;
    std::optional<uint64_t> Here = maxAdvance(&S, Phi, Left),
                            Each =
                                maxAdvance(From(L.getLoopLatch()), Phi, Left);
    if (!Here || !Each)
      continue;
    if (Value *Start = expand(From(B.GetInsertBlock())))
      return Span{
          Start,
          B.CreateAdd(B.CreateMul(Turns, B.getInt64(*Each)), B.getInt64(*Here)),
          TurnBits + 1 + unsigned(bit_width(*Here + *Each))};
  }
  return std::nullopt;
}

std::optional<Span> SpanBuilder::of(const SCEV *S) {
  if (Value *Fixed = expand(S))
    return Span{Fixed, B.getInt64(0), 0};
  // A part that is used twice is bounded twice.
  constexpr unsigned MaxParts = 24;
  if (SE.getTypeSizeInBits(S->getType()) > 64 || ++NumParts > MaxParts)
    return std::nullopt;
  constexpr unsigned TableBits = 17;
  if (ConstantRange Range = SE.getSignedRange(S);
      S->getType()->isIntegerTy() && !Range.isFullSet() &&
      !Range.isSizeLargerThan(1 << TableBits) && !isa<SCEVAddRecExpr>(S))
    return Span{B.getInt(Range.getLower()),
                B.getInt((Range.getUpper() - Range.getLower() - 1).zext(64)),
                TableBits};

  std::optional<Span> Result;
  if (const auto *Recurrence = dyn_cast<SCEVAddRecExpr>(S))
    Result = ofRecurrence(*Recurrence);
  else if (const auto *Sum = dyn_cast<SCEVAddExpr>(S))
    Result = ofSum(*Sum);
  else if (const auto *Product = dyn_cast<SCEVMulExpr>(S))
    Result = ofProduct(*Product);
  else if (const auto *Cast = dyn_cast<SCEVCastExpr>(S))
    Result = ofCast(*Cast);
  else if (const auto *Unknown = dyn_cast<SCEVUnknown>(S))
    Result = ofUnknown(*Unknown);
  return Result && Result->Bits <= MaxBits ? Result : std::nullopt;
}
