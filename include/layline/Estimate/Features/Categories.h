//===- Categories.h - The values that features take -------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// These are stored in bitcode and learned by the model: add to the ends only.
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_ESTIMATE_FEATURES_CATEGORIES_H
#define LAYLINE_ESTIMATE_FEATURES_CATEGORIES_H

#include "layline/Estimate/Features/Evidence.h"
#include "llvm/Support/MathExtras.h"
#include <algorithm>
#include <cstdint>

namespace layline {

enum class ChoiceKind : uint8_t { None, Branch, Select, Switch, Indirect };

/// What holds on the Yes way, unless the test is negated.
enum class Relation : uint8_t {
  None,
  Equal,
  SignedLess,
  UnsignedLess,
  FloatEqual,
  FloatLess,
  Unordered,
  True
};

enum class TypeKind : uint8_t {
  Other,
  Void,
  Bool,
  Byte,
  Short,
  Int,
  Long,
  Pointer,
  Float
};

enum class ConstantKind : uint8_t {
  None,
  Zero,
  One,
  MinusOne,
  Negative,
  Small,
  Newline,
  Space,
  Digit,
  Lower,
  Upper,
  Punctuation,
  PowerOfTwo,
  AllOnes,
  Large,
  Address
};

/// Where a value comes from.
enum class Origin : uint8_t {
  None,
  Constant,
  Argument,
  Address,
  // Loaded from:
  Global,
  Local,
  Field,
  Element,
  Table,
  Cursor,
  // Returned by:
  DefinedCall,
  DeclaredCall,
  IndirectCall,
  Intrinsic,
  Overflow,
  CompareAndSwap,
  Exchange,
  Atomic,
  // Merged by:
  Counter,
  Chase,
  LoopPhi,
  Phi,
  Select,
  // Computed by:
  Mask,
  Bitwise,
  Shift,
  AddConstant,
  Add,
  Subtract,
  Multiply,
  Remainder,
  Compare,
  FloatOperation,
  Other
};

enum class EdgeRole : uint8_t {
  None,
  Forward,
  Back,
  ToLatch,
  EntersLoop,
  Exit,
  ExitToOuterHeader,
  ExitIntoLoop,
  ExitSeveral
};

/// A value that a way returns, or hands to a phi.
enum class Outcome : uint8_t {
  None,
  Void,
  Zero,
  Null,
  One,
  MinusOne,
  Negative,
  Positive,
  Tested,
  Bound,
  CallResult,
  Argument,
  Other
};

/// What a way stores to the location that was tested.
enum class Update : uint8_t {
  None,
  Other,
  Step,
  OtherSide,
  SameResult,
  OppositeResult,
  CallResult
};

/// What a name, a string or an instruction is about.
enum class Topic : uint8_t {
  Error,
  Stderr,
  Grow,
  Allocate,
  System,
  Log,
  Slow,
  Init,
  Free,
  Compare,
  Search,
  String,
  Indirect,
  Recursion,
  Float,
  Vector,
  Count
};

using Topics = uint16_t;

constexpr Topics bit(Topic T) { return 1U << static_cast<unsigned>(T); }

template <typename EnumT> constexpr uint8_t code(EnumT Value) {
  return static_cast<uint8_t>(Value);
}

template <typename... EnumT> bool is(uint8_t Value, EnumT... Options) {
  return ((Value == code(Options)) || ...);
}

/// The feature that tells whether a way is about \p T.
constexpr Feature says(Topic T) {
  return static_cast<Feature>(static_cast<unsigned>(Feature::SaysError) +
                              code(T));
}
static_assert(says(Topic::Count) == Feature::Ways);

/// Squeezes a count into a byte: exact up to 8, then two steps an octave.
inline uint8_t amount(uint64_t N) {
  if (N <= 8)
    return N;
  unsigned Octave = llvm::Log2_64(N);
  return 2 * Octave + 2 + ((N >> (Octave - 1)) & 1);
}

/// As amount(), around 64 for zero. That leaves 0 to mean "none".
inline uint8_t signedAmount(int64_t N) {
  int Size = std::min<int>(amount(llvm::AbsoluteValue(N)), 63);
  return 64 + (N < 0 ? -Size : Size);
}

} // namespace layline

#endif // LAYLINE_ESTIMATE_FEATURES_CATEGORIES_H
