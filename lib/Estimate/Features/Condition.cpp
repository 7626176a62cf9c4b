//===- Condition.cpp - The canonical form of a condition ------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Estimate/Features/Condition.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace layline;

/// Unreachable code can hold a cycle of instructions, so every walk has a cap.
static constexpr unsigned MaxDepth = 4;

const Value &layline::stripConversions(const Value &V) {
  const Value *Inner = &V;
  for (unsigned I = 0; I < MaxDepth && isa<CastInst, FreezeInst>(Inner); ++I)
    Inner = cast<Instruction>(Inner)->getOperand(0);
  return *Inner;
}

static std::optional<int64_t> numberOf(const Value *V) {
  if (isa_and_nonnull<ConstantPointerNull>(V))
    return 0;
  const auto *Number = dyn_cast_or_null<ConstantInt>(V);
  if (!Number)
    return std::nullopt;
  return Number->getBitWidth() == 1 ? Number->getZExtValue()
                                    : Number->getValue().trySExtValue();
}

std::optional<int64_t> Test::bound() const { return numberOf(Right); }

std::optional<bool> Test::passesFor(const Constant &C) const {
  std::optional<int64_t> Number = numberOf(&C), Bound = bound();
  if (Number && Kind == Relation::True)
    return (*Number != 0) != Negated;
  if (!Number || !Bound)
    return std::nullopt;
  if (*Number == *Bound)
    return (Kind == Relation::Equal || OrEqual) != Negated;
  bool Less = Kind == Relation::SignedLess ? *Number < *Bound
                                           : static_cast<uint64_t>(*Number) <
                                                 static_cast<uint64_t>(*Bound);
  return (Kind != Relation::Equal && Less) != Negated;
}

static Test readCompare(const CmpInst &Compare) {
  Test T;
  T.Left = Compare.getOperand(0);
  T.Right = Compare.getOperand(1);
  CmpInst::Predicate P = Compare.getPredicate();
  auto Swap = [&] {
    std::swap(T.Left, T.Right);
    P = CmpInst::getSwappedPredicate(P);
  };
  if (isa<Constant>(T.Left))
    Swap();

  if (P == CmpInst::FCMP_UNO || P == CmpInst::FCMP_ORD) {
    T.Kind = Relation::Unordered;
    T.Negated = P == CmpInst::FCMP_ORD;
    return T;
  }
  bool IsFloat = Compare.isFPPredicate();
  if (CmpInst::isEquality(P)) {
    T.Kind = IsFloat ? Relation::FloatEqual : Relation::Equal;
    T.Negated = is_contained(
        {CmpInst::ICMP_NE, CmpInst::FCMP_ONE, CmpInst::FCMP_UNE}, P);
    return T;
  }

  T.Kind = IsFloat                ? Relation::FloatLess
           : CmpInst::isSigned(P) ? Relation::SignedLess
                                  : Relation::UnsignedLess;
  auto IsGreater = [&] {
    return is_contained({CmpInst::ICMP_SGT, CmpInst::ICMP_UGT,
                         CmpInst::FCMP_OGT, CmpInst::FCMP_UGT},
                        CmpInst::getStrictPredicate(P));
  };
  if (isa<Constant>(T.Right)) {
    // x < 4 and x <= 3 are one test, which passes where x is small.
    T.Negated = IsGreater();
    T.OrEqual = CmpInst::isStrictPredicate(P) == T.Negated;
    return T;
  }
  // Between two variables, the canonical inequality is the strict one.
  T.Negated = !CmpInst::isStrictPredicate(P);
  if (T.Negated)
    P = CmpInst::getInversePredicate(P);
  if (IsGreater())
    Swap();
  return T;
}

/// Strips negations, and the widening by which C stores a truth value.
static const Value &stripNots(const Value &V, bool &Negated) {
  const Value *Outer = &V;
  for (unsigned I = 0; I < MaxDepth; ++I) {
    const Value *Inner;
    CmpPredicate P;
    if (match(Outer, m_Not(m_Value(Inner))))
      Negated = !Negated;
    else if (match(Outer, m_ICmp(P, m_ZExt(m_Value(Inner)), m_Zero())) &&
             Inner->getType()->isIntegerTy(1) && CmpInst::isEquality(P))
      Negated ^= P == CmpInst::ICMP_EQ;
    else if (!match(Outer, m_Freeze(m_Value(Inner))))
      break;
    Outer = Inner;
  }
  return *Outer;
}

static void addTests(const Value &Outer, bool Negated, unsigned Depth,
                     SmallVectorImpl<Test> &Tests) {
  const Value &V = stripNots(Outer, Negated);
  const Value *A, *B;
  if (Depth < MaxDepth &&
      (Negated ? match(&V, m_LogicalOr(m_Value(A), m_Value(B)))
               : match(&V, m_LogicalAnd(m_Value(A), m_Value(B))))) {
    addTests(*A, Negated, Depth + 1, Tests);
    addTests(*B, Negated, Depth + 1, Tests);
    return;
  }
  const auto *Compare = dyn_cast<CmpInst>(&V);
  Test T = Compare ? readCompare(*Compare)
                   : Test{Relation::True, false, false, &V, nullptr};
  T.Negated ^= Negated;
  Tests.push_back(T);
}

Condition::Condition(const Value &V) {
  bool Negated = false;
  const Value &Core = stripNots(V, Negated);
  // A disjunction is false where the negations of its tests all pass.
  bool IsDisjunction = match(&Core, m_LogicalOr());
  addTests(Core, IsDisjunction, 0, Tests);
  PassesIfTrue = IsDisjunction == Negated;
  if (Tests.size() == 1 && Tests[0].Negated) {
    Tests[0].Negated = false;
    PassesIfTrue = !PassesIfTrue;
  }
}
