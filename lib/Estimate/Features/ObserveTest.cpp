//===- ObserveTest.cpp - Features of what is tested -----------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ObserveParts.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/SimplifyQuery.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Support/KnownBits.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace layline;

TypeKind layline::typeKind(const Type &T) {
  if (T.isPointerTy())
    return TypeKind::Pointer;
  if (T.isFloatingPointTy())
    return TypeKind::Float;
  if (!T.isIntegerTy())
    return T.isVoidTy() ? TypeKind::Void : TypeKind::Other;
  unsigned Bits = T.getIntegerBitWidth();
  return Bits == 1    ? TypeKind::Bool
         : Bits <= 8  ? TypeKind::Byte
         : Bits <= 16 ? TypeKind::Short
         : Bits <= 32 ? TypeKind::Int
                      : TypeKind::Long;
}

ConstantKind layline::constantKind(int64_t Number, bool MayBeCharacter) {
  if (Number <= 1)
    return Number == 1    ? ConstantKind::One
           : Number == 0  ? ConstantKind::Zero
           : Number == -1 ? ConstantKind::MinusOne
                          : ConstantKind::Negative;
  if (MayBeCharacter && Number < 127) {
    char C = static_cast<char>(Number);
    if (C == '\n' || C == '\r')
      return ConstantKind::Newline;
    if (C == ' ' || C == '\t')
      return ConstantKind::Space;
    if (isPrint(C))
      return isDigit(C)   ? ConstantKind::Digit
             : isLower(C) ? ConstantKind::Lower
             : isUpper(C) ? ConstantKind::Upper
                          : ConstantKind::Punctuation;
  }
  return Number < 32             ? ConstantKind::Small
         : isPowerOf2_64(Number) ? ConstantKind::PowerOfTwo
         : isMask_64(Number)     ? ConstantKind::AllOnes
                                 : ConstantKind::Large;
}

namespace {
/// How a value is made.
struct Recipe {
  Origin Kind = Origin::None;
  /// What it is computed or loaded from.
  const Value *From = nullptr;
  /// The mask, divisor, step or offset.
  std::optional<int64_t> Operand = std::nullopt;
};
} // namespace

static std::optional<int64_t> constantOperand(const Instruction &I) {
  const auto *C = dyn_cast<ConstantInt>(I.getOperand(I.getNumOperands() - 1));
  return C ? C->getValue().trySExtValue() : std::nullopt;
}

/// A loop's counter is described by its first value and its step.
static Recipe recipeOfPhi(const PHINode &Phi, const LoopInfo &Loops) {
  if (Phi.getNumIncomingValues() > MaxUses)
    return {Origin::Phi};
  if (!Loops.isLoopHeader(Phi.getParent())) {
    const Use *Variable = find_if_not(Phi.incoming_values(), IsaPred<Constant>);
    return {Origin::Phi, Variable == Phi.op_end() ? nullptr : Variable->get()};
  }
  const Loop *L = Loops.getLoopFor(Phi.getParent());
  Recipe R{Origin::LoopPhi};
  for (auto [Block, Incoming] : zip(Phi.blocks(), Phi.incoming_values())) {
    const auto *Next = dyn_cast<Instruction>(Incoming);
    if (!L->contains(Block)) {
      R.From = Incoming;
    } else if (isa_and_nonnull<LoadInst>(Next)) {
      R.Kind = Origin::Chase;
    } else if (Next &&
               is_contained({unsigned(Instruction::Add),
                             unsigned(Instruction::GetElementPtr)},
                            Next->getOpcode()) &&
               Next->getOperand(0) == &Phi) {
      R.Kind = Origin::Counter;
      R.Operand = constantOperand(*Next);
    }
  }
  return R;
}

static Recipe recipeOfLoad(const LoadInst &Load, const LoopInfo &Loops) {
  auto [Base, Offset] = addressOf(Load);
  if (Load.isAtomic() || Load.isVolatile())
    return {Origin::Atomic, Base};
  if (const auto *Indexed = dyn_cast<GetElementPtrInst>(Base)) {
    const Value *Index = Indexed->getOperand(Indexed->getNumOperands() - 1);
    bool IsTable = isa<Constant>(Indexed->getPointerOperand());
    return {IsTable ? Origin::Table : Origin::Element, Index, Offset};
  }
  const auto *Phi = dyn_cast<PHINode>(Base);
  Origin Kind = isa<GlobalVariable>(Base)                     ? Origin::Global
                : isa<AllocaInst>(Base)                       ? Origin::Local
                : Phi && Loops.isLoopHeader(Phi->getParent()) ? Origin::Cursor
                                                              : Origin::Field;
  return {Kind, Base, Offset};
}

static Recipe recipeOfCall(const CallBase &Call) {
  const Function *Callee = Call.getCalledFunction();
  Origin Kind = !Callee                   ? Origin::IndirectCall
                : Callee->isIntrinsic()   ? Origin::Intrinsic
                : Callee->isDeclaration() ? Origin::DeclaredCall
                                          : Origin::DefinedCall;
  return {Kind, Call.arg_empty() ? nullptr : Call.getArgOperand(0)};
}

static Origin originOfOperation(const Instruction &I) {
  bool HasConstant = isa<Constant>(I.getOperand(I.getNumOperands() - 1));
  switch (I.getOpcode()) {
  case Instruction::And:
    return HasConstant ? Origin::Mask : Origin::Bitwise;
  case Instruction::Or:
  case Instruction::Xor:
    return Origin::Bitwise;
  case Instruction::Add:
  case Instruction::GetElementPtr:
    return HasConstant ? Origin::AddConstant : Origin::Add;
  case Instruction::Sub:
    return Origin::Subtract;
  case Instruction::Mul:
  case Instruction::SDiv:
  case Instruction::UDiv:
    return Origin::Multiply;
  case Instruction::SRem:
  case Instruction::URem:
    return Origin::Remainder;
  case Instruction::Select:
    return Origin::Select;
  case Instruction::ICmp:
  case Instruction::FCmp:
    return Origin::Compare;
  default:
    return I.isShift()                        ? Origin::Shift
           : I.getType()->isFloatingPointTy() ? Origin::FloatOperation
                                              : Origin::Other;
  }
}

static Recipe recipeOf(const Value *Outer, const LoopInfo &Loops) {
  if (!Outer)
    return {};
  const Value &V = stripConversions(*Outer);
  if (isa<Argument>(V))
    return {Origin::Argument};
  if (isa<GlobalValue, AllocaInst>(V))
    return {Origin::Address};
  const auto *I = dyn_cast<Instruction>(&V);
  if (!I)
    return {Origin::Constant};
  if (const auto *Phi = dyn_cast<PHINode>(I))
    return recipeOfPhi(*Phi, Loops);
  if (const auto *Load = dyn_cast<LoadInst>(I))
    return recipeOfLoad(*Load, Loops);
  if (const auto *Call = dyn_cast<CallBase>(I))
    return recipeOfCall(*Call);
  if (const auto *Atomic = dyn_cast<AtomicRMWInst>(I))
    return {Atomic->getOperation() == AtomicRMWInst::Xchg ? Origin::Exchange
                                                          : Origin::Atomic};
  if (const Value *Pair; match(I, m_ExtractValue<1>(m_Value(Pair)))) {
    if (isa<WithOverflowInst>(Pair))
      return {Origin::Overflow};
    if (isa<AtomicCmpXchgInst>(Pair))
      return {Origin::CompareAndSwap};
  }
  if (I->getNumOperands() == 0)
    return {Origin::Other};
  return {originOfOperation(*I), I->getOperand(isa<SelectInst>(I)),
          constantOperand(*I)};
}

Origin layline::originOf(const Value &V, const LoopInfo &Loops) {
  return recipeOf(&V, Loops).Kind;
}

/// If \p V is made from a variable of a loop, returns that variable's next
/// value.
static const Value *nextTurnOf(const Value *V, const LoopInfo &Loops) {
  constexpr unsigned MaxSteps = 3;
  for (unsigned Step = 0; Step < MaxSteps; ++Step) {
    V = &stripConversions(*V);
    if (!isa<BinaryOperator, GetElementPtrInst, LoadInst>(V))
      break;
    V = cast<Instruction>(V)->getOperand(0);
  }
  const auto *Phi = dyn_cast<PHINode>(V);
  if (!Phi || !Loops.isLoopHeader(Phi->getParent()) ||
      Phi->getNumIncomingValues() > MaxUses)
    return nullptr;
  for (auto [Block, Incoming] : zip(Phi->blocks(), Phi->incoming_values()))
    if (Loops.getLoopFor(Phi->getParent())->contains(Block))
      return Incoming;
  return nullptr;
}

/// A narrow range shows the remainder of an unrolled loop, or a field of bits.
static uint8_t freeBits(const Value *V, const DataLayout &DL) {
  if (!V || !V->getType()->isIntegerTy() || isa<Constant>(V))
    return 0;
  // The search ends at a fixed depth, so this leaves it three levels.
  KnownBits Known =
      computeKnownBits(V, SimplifyQuery(DL), MaxAnalysisRecursionDepth - 3);
  return 1 + std::min((~(Known.Zero | Known.One)).popcount(), 128U);
}

uint64_t layline::tripCount(const Test &T, const LoopInfo &Loops) {
  std::optional<int64_t> Bound = T.bound();
  if (!Bound)
    return 0;
  Recipe Counter = recipeOf(T.Left, Loops);
  if (Counter.Kind == Origin::AddConstant)
    Counter = recipeOf(Counter.From, Loops);
  const auto *Start = dyn_cast_or_null<ConstantInt>(Counter.From);
  int64_t Step = Counter.Operand.value_or(0);
  if (Counter.Kind != Origin::Counter || !Start || Start->getBitWidth() > 64 ||
      Step == 0)
    return 0;
  uint64_t Distance = static_cast<uint64_t>(*Bound) - Start->getSExtValue();
  return AbsoluteValue(static_cast<int64_t>(Distance)) / AbsoluteValue(Step);
}

static Sources sourcesOf(const Value &V, ModuleFacts &Module) {
  if (const auto *A = dyn_cast<Argument>(&V))
    return Module.passed(*A) ? *Module.passed(*A) : Sources();
  if (const auto *Load = dyn_cast<LoadInst>(&V)) {
    const LocationFacts *Location = Module.location(*Load);
    return Location ? Location->Stored : Sources();
  }
  if (const auto *Call = dyn_cast<CallBase>(&V)) {
    const Function *Callee = Call->getCalledFunction();
    return Callee ? Module.symbol(*Callee).Returned : Sources();
  }
  Sources Merged;
  if (isa<PHINode, SelectInst>(V))
    Merged.add(V);
  return Merged;
}

/// Returns the function that \p V is the result of, or the global it is in.
static const GlobalValue *symbolBehind(const Value *V) {
  if (!V)
    return nullptr;
  V = &stripConversions(*V);
  if (const auto *Call = dyn_cast<CallBase>(V))
    return Call->getCalledFunction();
  if (const auto *Load = dyn_cast<LoadInst>(V))
    V = Load->getPointerOperand()->stripInBoundsOffsets();
  return dyn_cast<GlobalValue>(V);
}

/// Observes the values that the module can give the left operand.
static void observeSources(const Test &T, const Recipe &Left,
                           ModuleFacts &Module, TestFeatures &Seen) {
  const Value &Core = stripConversions(*T.Left);
  Sources Reaching = sourcesOf(Core, Module);
  size_t Passing = count_if(Reaching.Constants, [&](const Constant *C) {
    return T.passesFor(*C).value_or(false);
  });
  Seen.PassingSources = amount(Passing);
  Seen.FailingSources = amount(Reaching.Constants.size() - Passing);
  Seen.UnknownSources = amount(Reaching.Others);
  if (const auto *Load = dyn_cast<LoadInst>(&Core))
    if (const LocationFacts *Location = Module.location(*Load))
      Seen.LocationLoads = amount(Location->Loads);

  const auto *First = dyn_cast_or_null<Constant>(Left.From);
  if (const auto *Global = dyn_cast_or_null<GlobalVariable>(First))
    First = Global->hasInitializer() ? Global->getInitializer() : nullptr;
  if (std::optional<bool> Passes = First ? T.passesFor(*First) : std::nullopt)
    Seen.Initially = *Passes ? Verdict::Passes : Verdict::Fails;
}

TestFeatures layline::observeTest(const Test &T, const BasicBlock &BB,
                                  const LoopInfo &Loops, ModuleFacts &Module) {
  const Value &Core = stripConversions(*T.Left);
  Recipe Left = recipeOf(T.Left, Loops), Right = recipeOf(T.Right, Loops);
  TestFeatures Seen;
  Seen.Kind = T.Kind;
  Seen.Negated = T.Negated;
  Seen.Type = typeKind(*Core.getType());
  Seen.Left = Left.Kind;
  Seen.LeftFrom = recipeOf(Left.From, Loops).Kind;
  Seen.Right = Right.Kind;
  Seen.RightFrom = recipeOf(Right.From, Loops).Kind;

  if (std::optional<int64_t> Bound = T.bound()) {
    int64_t Exclusive = *Bound + (T.OrEqual && *Bound < INT64_MAX);
    Seen.Bound = signedAmount(Exclusive);
    Seen.BoundKind = constantKind(Exclusive, Seen.Type != TypeKind::Long);
  } else if (const auto *Real = dyn_cast_or_null<ConstantFP>(T.Right)) {
    Seen.BoundKind = Real->isZero() ? ConstantKind::Zero : ConstantKind::Large;
  } else if (isa_and_nonnull<Constant>(T.Right)) {
    Seen.BoundKind = ConstantKind::Address;
  }
  if (Left.Operand) {
    Seen.Operand = signedAmount(*Left.Operand);
    Seen.OperandBits = popcount(static_cast<uint64_t>(*Left.Operand));
  }
  if (const Loop *L = Loops.getLoopFor(&BB))
    Seen.LoopInvariant =
        flagIf(L->isLoopInvariant(&Core), Operands::Left) |
        flagIf(!T.Right || L->isLoopInvariant(T.Right), Operands::Right);
  if (!isa<Constant>(T.Left) && !T.Left->hasNUsesOrMore(MaxUses)) {
    Seen.LeftUses = amount(T.Left->getNumUses());
    Seen.LeftCompares =
        amount(count_if(T.Left->users(), IsaPred<CmpInst, SwitchInst>));
  }
  observeSources(T, Left, Module, Seen);
  Seen.LeftBits = freeBits(T.Left, BB.getDataLayout());
  Seen.RightBits = freeBits(T.Right, BB.getDataLayout());
  Recipe Next = recipeOf(nextTurnOf(T.Left, Loops), Loops);
  Seen.NextTurn = Next.Kind;
  if (Next.Operand)
    Seen.Step = signedAmount(*Next.Operand);

  const GlobalValue *Symbol = symbolBehind(&Core);
  if (!Symbol && Left.Kind == Origin::Mask)
    Symbol = symbolBehind(Left.From);
  if (Symbol)
    Seen.SymbolTopic = firstTopic(Module.symbol(*Symbol).About);
  return Seen;
}
