//===- Rules.h - Predictions that follow from the source --------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_ESTIMATE_RULES_RULES_H
#define LAYLINE_ESTIMATE_RULES_RULES_H

#include "layline/Estimate/Features/Evidence.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace layline {

/// A reason why one way of a choice is rare.
struct Rule {
  llvm::StringLiteral Name;
  /// The most probability that the way keeps, whatever the model says.
  double Ceiling;
  /// \p Way is 0 for Yes and 1 for No.
  bool (*IsRare)(const Observation &, unsigned Way);
};

llvm::ArrayRef<Rule> rules();

/// Finds the first rule that calls just one way rare, and sets Feature::Rule of
/// the late observation to its number, counted from 1, and to that way.
void applyRules(Evidence &E);

/// Returns true if a branch merely orders two arguments of which nothing is
/// known. To guess then would move code out of line for no reason.
bool lacksEvidence(const Observation &O);

} // namespace layline

#endif // LAYLINE_ESTIMATE_RULES_RULES_H
