//===- Samples.cpp - Try a condition on sample inputs ---------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Estimate/Features/Samples.h"
#include "layline/Layout/Random.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/GlobalVariable.h"
#include "llvm/IR/Instructions.h"
#include <numeric>

using namespace llvm;
using namespace layline;

namespace {
/// The first sample of each kind, after the characters.
enum : uint8_t {
  Zero = 128,
  One,
  Few,
  Many = Few + 6,
  Negative = Many + 7,
  RandomBits
};
} // namespace

static constexpr int64_t Numbers[RandomBits - Zero] = {
    0, 1, 2, 3, 4, 5, 7, 10, 20, 50, 99, 300, 999, 5000, 70001, -1};

/// Delete is in no text, so its place goes to a byte that is not ASCII.
static constexpr uint8_t Delete = 127;
static constexpr uint8_t NotASCII = 0xc3;

/// Returns roughly how often \p C comes in 5,000 bytes of prose, code and data.
static unsigned frequencyInText(char C) {
  if (isAlpha(C)) {
    unsigned Rank = StringRef("zqjxkvbywgpfmucdlhrsnioate").find(toLower(C));
    unsigned Count = 2 + (Rank + 1) * (Rank + 1) / 2;
    return isLower(C) ? Count : 1 + Count / 16;
  }
  static constexpr std::pair<StringLiteral, unsigned> Groups[] = {
      {" ", 650},
      {"\n", 110},
      {"012,.\"()", 45},
      {StringLiteral::withInnerNUL("\0\t"), 30},
      {"3456789-_=;:<>/*'\x7f", 20}};
  for (auto [Members, Count] : Groups)
    if (Members.contains(C))
      return Count;
  return isPrint(C) ? 5 : 0;
}

namespace {
struct CharacterClass {
  StringLiteral Name;
  bool (*Has)(char);
};
} // namespace

/// In the order of the bits in glibc's table.
static constexpr CharacterClass Classes[] = {
    {"upper", isUpper},
    {"lower", isLower},
    {"alpha", isAlpha},
    {"digit", isDigit},
    {"xdigit", isHexDigit},
    {"space", isSpace},
    {"print", isPrint},
    {"graph", [](char C) { return isPrint(C) && C != ' '; }},
    {"blank", [](char C) { return C == ' ' || C == '\t'; }},
    {"cntrl", [](char C) { return !isPrint(C); }},
    {"punct", isPunct},
    {"alnum", isAlnum}};

namespace {
struct CharacterTable {
  CharacterTable() {
    for (unsigned C = 0; C < Zero; ++C) {
      Frequencies[C] = frequencyInText(static_cast<char>(C));
      for (auto [Bit, Class] : enumerate(Classes))
        ClassBits[C] |= Class.Has(static_cast<char>(C)) << Bit;
    }
  }
  static const CharacterTable &get() {
    static const CharacterTable Table;
    return Table;
  }
  uint16_t classesOf(uint64_t C) const { return C < Zero ? ClassBits[C] : 0; }

  std::array<unsigned, Zero> Frequencies = {};
  std::array<uint16_t, Zero> ClassBits = {};
};
} // namespace

/// Returns the bits of \p V, or 0 if it is no integer or pointer that fits.
static unsigned widthOf(const Value &V) {
  const Type &T = *V.getType();
  unsigned Bits = T.isPointerTy()   ? 64
                  : T.isIntegerTy() ? T.getIntegerBitWidth()
                                    : 0;
  return Bits <= 64 ? Bits : 0;
}

static StringRef calleeName(const Value &V) {
  const auto *Call = dyn_cast<CallBase>(&V);
  const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
  return Callee ? Callee->getName() : "";
}

/// Computes a load from a constant table, or a test of a character's class.
bool Samples::lookUp(const Instruction &I, Row &Result) {
  auto Map = [&](const Value &Index, auto Entry) {
    evaluate(Index, Result);
    transform(Result, Result.begin(), Entry);
    return true;
  };
  const CharacterTable &Known = CharacterTable::get();
  if (StringRef Name = calleeName(I);
      Name.consume_front("isw") || Name.consume_front("is"))
    for (unsigned Bit = 0; Bit < std::size(Classes); ++Bit)
      if (Classes[Bit].Name == Name && cast<CallBase>(I).arg_size() == 1)
        return Map(*I.getOperand(0),
                   [&](uint64_t C) { return Known.classesOf(C) >> Bit & 1; });

  const auto *Element =
      isa<LoadInst>(I) ? dyn_cast<GetElementPtrInst>(I.getOperand(0)) : nullptr;
  if (!Element || Element->hasAllConstantIndices() ||
      Element->getResultElementType() != I.getType())
    return false;
  const Value &Index = **std::prev(Element->idx_end());
  const Value *Base = Element->getPointerOperand();
  if (const auto *Load = dyn_cast<LoadInst>(Base);
      Load && calleeName(*Load->getPointerOperand()) == "__ctype_b_loc") {
    // The table has its entries in network byte order.
    bool Swap = I.getDataLayout().isLittleEndian();
    return Map(Index, [&](uint64_t C) {
      return Swap ? byteswap(Known.classesOf(C)) : Known.classesOf(C);
    });
  }
  const auto *Table = dyn_cast<GlobalVariable>(Base);
  const auto *Data = Table && Table->isConstant() && Table->hasInitializer()
                         ? dyn_cast<ConstantDataArray>(Table->getInitializer())
                         : nullptr;
  if (!Data || Data->getElementType() != I.getType())
    return false;
  return Map(Index, [Data, Size = Data->getNumElements()](uint64_t N) {
    return Data->getElementAsInteger(N < Size ? N : N % Size);
  });
}

/// Applies the binary operator or comparison \p I. Where that is undefined, any
/// result will do.
static void combine(const Instruction &I, Samples::Row &Left,
                    const Samples::Row &Right) {
  auto Map = [&](auto Operation) {
    std::transform(Left.begin(), Left.end(), Right.begin(), Left.begin(),
                   Operation);
  };
  unsigned Bits = widthOf(*I.getOperand(0));
  switch (I.getOpcode()) {
  case Instruction::Add:
    return Map(std::plus());
  case Instruction::Sub:
    return Map(std::minus());
  case Instruction::Mul:
    return Map(std::multiplies());
  case Instruction::And:
    return Map(std::bit_and());
  case Instruction::Or:
    return Map(std::bit_or());
  case Instruction::Xor:
    return Map(std::bit_xor());
  case Instruction::Shl:
    return Map([](uint64_t X, uint64_t Y) { return X << Y % 64; });
  case Instruction::LShr:
    return Map([](uint64_t X, uint64_t Y) { return X >> Y % 64; });
  case Instruction::AShr:
    return Map([&](uint64_t X, uint64_t Y) {
      return SignExtend64(X, Bits) >> Y % 64;
    });
  case Instruction::UDiv:
  case Instruction::SDiv:
    return Map([](uint64_t X, uint64_t Y) { return Y ? X / Y : 0; });
  case Instruction::URem:
  case Instruction::SRem:
    return Map([](uint64_t X, uint64_t Y) { return Y ? X % Y : 0; });
  default:
    CmpInst::Predicate P = cast<ICmpInst>(I).getPredicate();
    // With their sign bits flipped, signed numbers are in unsigned order.
    uint64_t Flip = uint64_t(CmpInst::isSigned(P)) << (Bits - 1);
    auto Holds = [&](unsigned X) {
      return ICmpInst::compare(APInt(8, X), APInt(8, 1), P);
    };
    bool Answers[] = {Holds(0), Holds(1), Holds(2)};
    return Map([&](uint64_t X, uint64_t Y) {
      return Answers[(X == Y) + 2 * ((X ^ Flip) > (Y ^ Flip))];
    });
  }
}

bool Samples::compute(const Instruction &I, Row &Result) {
  if (isa<LoadInst, CallBase>(I))
    return lookUp(I, Result);
  if (!isa<BinaryOperator, ICmpInst, SelectInst, ZExtInst, SExtInst, TruncInst,
           FreezeInst>(I) ||
      !widthOf(*I.getOperand(0)))
    return false;
  // The difference of two inputs would be zero, and is better one input.
  if (isa<BinaryOperator>(I) && !I.isBitwiseLogicOp() &&
      none_of(I.operands(), IsaPred<Constant>))
    return false;

  evaluate(*I.getOperand(0), Result);
  if (unsigned Bits = widthOf(*I.getOperand(0)); isa<SExtInst>(I))
    for (uint64_t &X : Result)
      X = SignExtend64(X, Bits);
  if (I.getNumOperands() == 1)
    return true;
  Row Second, Third;
  evaluate(*I.getOperand(1), Second);
  if (!isa<SelectInst>(I)) {
    combine(I, Result, Second);
    return true;
  }
  evaluate(*I.getOperand(2), Third);
  for (unsigned K = 0; K < Count; ++K)
    Result[K] = Result[K] ? Second[K] : Third[K];
  return true;
}

void Samples::evaluate(const Value &V, Row &Result) {
  unsigned Bits = widthOf(V);
  if (Bits && isa<ConstantInt, ConstantPointerNull>(V))
    return Result.fill(isa<ConstantInt>(V) ? cast<ConstantInt>(V).getZExtValue()
                                           : 0);

  const auto *I = Bits && StepsLeft ? dyn_cast<Instruction>(&V) : nullptr;
  StepsLeft -= I != nullptr;
  if (!I || !compute(*I, Result)) {
    size_t Index = find(Inputs, &V) - Inputs.begin();
    if (Index == Inputs.size())
      Inputs.push_back(&V);
    std::iota(Result.begin(), Result.begin() + Zero, 0);
    Result[Delete] = NotASCII;
    copy(Numbers, Result.begin() + Zero);
    Random Source(Index);
    std::generate(Result.begin() + RandomBits, Result.end(),
                  [&] { return Source.next(); });
  }
  auto Mask = maskTrailingOnes<uint64_t>(Bits);
  for (uint64_t &X : Result)
    X &= Mask;
}

SampleFeatures Samples::observe(const Set &Chosen) const {
  auto CountOf = [&](unsigned Begin, unsigned End) {
    return 1 + (Chosen >> Begin << (Count - (End - Begin))).count();
  };
  SampleFeatures Seen;
  Seen.Inputs = amount(Inputs.size());
  Seen.Zero = CountOf(Zero, One);
  Seen.One = CountOf(One, Few);
  Seen.Few = CountOf(Few, Many);
  Seen.Many = CountOf(Many, Negative);
  Seen.Negative = CountOf(Negative, RandomBits);
  Seen.Numbers = CountOf(Zero, RandomBits);
  Seen.RandomBits = CountOf(RandomBits, Count);
  if (Inputs.size() != 1 || !isOneOf(widthOf(*Inputs[0]), 8U, 32U))
    return Seen;

  unsigned Sum = 0, Total = 0;
  for (auto [C, Frequency] : enumerate(CharacterTable::get().Frequencies)) {
    Sum += Chosen[C] * Frequency;
    Total += Frequency;
  }
  (widthOf(*Inputs[0]) == 8 ? Seen.Text : Seen.WideText) =
      1 + divideCeil(200 * Sum, Total);
  return Seen;
}
