//===- Rules.h - Predictions that follow from the source --------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_ESTIMATE_RULES_RULES_H
#define LAYLINE_ESTIMATE_RULES_RULES_H

#include "layline/Estimate/Features/Features.h"
#include "llvm/ADT/StringRef.h"

namespace layline {

/// A reason why one side of a branch is rare.
struct Rule {
  llvm::StringLiteral Name;
  bool (*IsRare)(const Observation &, Side);
  /// For users.
  llvm::StringLiteral Meaning;
};

llvm::ArrayRef<Rule> rules();

/// Returns the position in rules() of \p Id, which is not RuleId::None.
inline size_t indexOf(RuleId Id) { return size_t(Id) - 1; }

/// Finds the first rule that calls exactly one side rare, and records both as
/// the Rule and RareSide of the late observation.
void applyRules(Evidence &E);

} // namespace layline

#endif // LAYLINE_ESTIMATE_RULES_RULES_H
