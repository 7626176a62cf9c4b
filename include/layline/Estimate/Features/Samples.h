//===- Samples.h - Try a condition on sample inputs -------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// One question has many spellings: whether a character is a digit may be a
// comparison, a mask, a table or a call. What the condition gives for sample
// inputs is the same for all of them. The samples are characters, numbers of
// each size, and random bits.
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_ESTIMATE_FEATURES_SAMPLES_H
#define LAYLINE_ESTIMATE_FEATURES_SAMPLES_H

#include "layline/Estimate/Features/Features.h"
#include <bitset>

namespace llvm {
class Instruction;
class Value;
} // namespace llvm

namespace layline {

/// What an integer expression gives for each sample. Its inputs are the parts
/// that cannot be computed, such as loads and arguments. They all take the same
/// character or number, but their own random bits.
class Samples {
public:
  static constexpr unsigned Count = 160;
  using Row = std::array<uint64_t, Count>;
  using Set = std::bitset<Count>;

  explicit Samples(const llvm::Value &V) { evaluate(V, Results); }

  /// Each is zero-extended from the expression's type.
  const Row &results() const { return Results; }

  /// Returns how much of each kind of sample is in \p Chosen.
  SampleFeatures observe(const Set &Chosen) const;

private:
  void evaluate(const llvm::Value &V, Row &Result);
  bool compute(const llvm::Instruction &I, Row &Result);
  bool lookUp(const llvm::Instruction &I, Row &Result);

  llvm::SmallVector<const llvm::Value *, 4> Inputs;
  unsigned StepsLeft = 16;
  Row Results;
};

} // namespace layline

#endif // LAYLINE_ESTIMATE_FEATURES_SAMPLES_H
