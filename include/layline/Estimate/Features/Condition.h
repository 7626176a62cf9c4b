//===- Condition.h - The canonical form of a condition ----------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The optimiser freely inverts predicates, swaps operands and swaps successors.
// Features must not depend on that, so a condition is read as a conjunction of
// canonical tests. The successor that is taken when all of them pass is the
// branch's Pass side, and the other its Fail side:
//
//   br (x != 0), A, B             x == 0            Pass is B
//   br (x >= y || p == 0), A, B   x < y, !(p == 0)  Pass is B
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_ESTIMATE_FEATURES_CONDITION_H
#define LAYLINE_ESTIMATE_FEATURES_CONDITION_H

#include "layline/Estimate/Features/Features.h"
#include "llvm/ADT/SmallVector.h"
#include <optional>

namespace llvm {
class Constant;
class Value;
} // namespace llvm

namespace layline {

/// "Left Kind Right", or its negation. A constant is always on the right.
struct Test {
  /// Returns whether the test passes if Left is \p C, where that can be told.
  std::optional<bool> passesFor(const llvm::Constant &C) const;

  /// Returns Right as a number, if it is a constant integer or null.
  std::optional<int64_t> bound() const;

  Relation Kind = Relation::None;
  bool Negated = false;
  /// Whether "less" includes equality. Only with a constant.
  bool OrEqual = false;
  const llvm::Value *Left = nullptr;
  /// Null for Relation::True, and for the value of a switch.
  const llvm::Value *Right = nullptr;
};

/// A conjunction. A single test is never negated.
struct Condition {
  explicit Condition(const llvm::Value &V);

  llvm::SmallVector<Test, 2> Tests;
  /// The condition's value when all the tests pass.
  bool PassesIfTrue = true;
};

/// Looks through conversions that keep a value's meaning.
const llvm::Value &stripConversions(const llvm::Value &V);

} // namespace layline

#endif // LAYLINE_ESTIMATE_FEATURES_CONDITION_H
