//===- Features.h - The features of one branch ------------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_ESTIMATE_FEATURES_FEATURES_H
#define LAYLINE_ESTIMATE_FEATURES_FEATURES_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/MathExtras.h"
#include <array>

namespace llvm {
class BasicBlock;
class Type;
} // namespace llvm

namespace layline {

#define ENUM(Name, ...) enum class Name : uint8_t { __VA_ARGS__ };
#define FLAGS(Name, ...)                                                       \
  ENUM(Name, __VA_ARGS__)                                                      \
  constexpr Name operator|(Name A, Name B) {                                   \
    return Name(uint8_t(A) | uint8_t(B));                                      \
  }                                                                            \
  constexpr bool has(Name Set, Name Flag) { return (Set | Flag) == Set; }      \
  constexpr Name flagIf(bool Holds, Name Flag) { return Holds ? Flag : Name(); }
#include "layline/Estimate/Features/Features.def"

template <typename T, typename... Ts> bool isOneOf(T Value, Ts... Options) {
  return ((Value == Options) || ...);
}

TypeKind typeKind(const llvm::Type &T);

/// A set of topics.
using Topics = uint16_t;
constexpr Topics bit(Topic T) { return 1U << (unsigned(T) - 1); }
inline Topic firstTopic(Topics Set) {
  return Set ? Topic(1 + llvm::countr_zero(Set)) : Topic::None;
}

/// Numbers that are rounded to fit a byte, and keep their order. They are exact
/// up to 8, and then have two steps for each power of two.
enum class Amount : uint8_t { Zero };
enum class OptionalAmount : uint8_t { None };
enum class SignedAmount : uint8_t { None };

inline Amount amount(uint64_t N) {
  if (N <= 8)
    return Amount(N);
  unsigned Log = llvm::Log2_64(N);
  return Amount(2 * Log + 2 + ((N >> (Log - 1)) & 1));
}

inline OptionalAmount optionalAmount(uint64_t N) {
  return OptionalAmount(1 + uint8_t(amount(N)));
}

inline SignedAmount signedAmount(int64_t N) {
  constexpr int Zero = 64;
  int Size = std::min(int(amount(llvm::AbsoluteValue(N))), Zero - 1);
  return SignedAmount(Zero + (N < 0 ? -Size : Size));
}

struct ContextFeatures {
#define CONTEXT(Type, Name) Type Name = {};
#include "layline/Estimate/Features/Features.def"
};

struct TestFeatures {
#define PER_TEST(Type, Name) Type Name = {};
#include "layline/Estimate/Features/Features.def"
};

struct SuccessorFeatures {
#define SUCCESSOR(Type, Name) Type Name = {};
#include "layline/Estimate/Features/Features.def"
};

struct SampleFeatures {
#define SAMPLE(Type, Name) Type Name = {};
#include "layline/Estimate/Features/Features.def"
};

struct CaseFeatures {
#define CASE(Type, Name) Type Name = {};
#include "layline/Estimate/Features/Features.def"
};

constexpr Side opposite(Side S) {
  return S == Side::Pass ? Side::Fail : Side::Pass;
}

/// The features of a branch at one point of the pipeline.
struct Observation {
  static constexpr size_t NumFeatures =
      sizeof(ContextFeatures) + 2 * sizeof(TestFeatures) +
      2 * sizeof(SuccessorFeatures) + sizeof(CaseFeatures) +
      sizeof(SampleFeatures);

  /// Returns the form that bitcode and the model use.
  std::array<uint8_t, NumFeatures> toBytes() const {
    return {
#define FEATURE(Group, Type, Name) static_cast<uint8_t>((Group).Name),
#include "layline/Estimate/Features/Features.def"
    };
  }

  /// Features beyond the end of \p Bytes are zero.
  static Observation fromBytes(llvm::ArrayRef<uint8_t> Bytes) {
    uint8_t Padded[NumFeatures] = {};
    llvm::copy(Bytes.take_front(NumFeatures), Padded);
    const uint8_t *Next = Padded;
    Observation O;
#define FEATURE(Group, Type, Name) O.Group.Name = static_cast<Type>(*Next++);
#include "layline/Estimate/Features/Features.def"
    return O;
  }

  SuccessorFeatures &on(Side S) { return Successors[unsigned(S)]; }
  const SuccessorFeatures &on(Side S) const { return Successors[unsigned(S)]; }
  bool isCase() const {
    return isOneOf(Context.Kind, BranchKind::Switch, BranchKind::Indirect);
  }

  ContextFeatures Context;
  TestFeatures Tests[2];
  SuccessorFeatures Successors[2];
  CaseFeatures Case;
  SampleFeatures Sample;
};

/// All that is known about a two-way branch, a select, or one successor of a
/// switch or an indirectbr.
struct Evidence {
  /// Observed just before instruction selection.
  Observation Late;
  /// Observed before inlining. All zero if the branch did not exist then, or if
  /// the module was optimised without the plugin.
  Observation Early;
};

/// The evidence about a whole instruction.
struct BranchEvidence {
  /// One for each of Targets, or else just one.
  llvm::SmallVector<Evidence, 1> Parts;
  /// The distinct successors of a switch or an indirectbr.
  llvm::SmallVector<const llvm::BasicBlock *, 0> Targets;
  /// Whether a true condition leads to the Pass side.
  bool PassesIfTrue = true;
};

} // namespace layline

#endif // LAYLINE_ESTIMATE_FEATURES_FEATURES_H
