//===- Prediction.h - The probabilities of one branch -----------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_ESTIMATE_BRANCHES_PREDICTION_H
#define LAYLINE_ESTIMATE_BRANCHES_PREDICTION_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"

namespace layline {

struct Prediction {
  /// One for each successor, or for each arm of a select. They sum to 1.
  llvm::SmallVector<double, 2> Probabilities;
  /// The name of the rule or heuristic that weighed most.
  llvm::StringRef Reason;
};

/// The reason for a learned prediction that no rule had a part in.
inline constexpr llvm::StringLiteral ModelReason = "model";

/// Returns a sentence that explains \p Reason to users.
llvm::StringRef meaningOf(llvm::StringRef Reason);

} // namespace layline

#endif // LAYLINE_ESTIMATE_BRANCHES_PREDICTION_H
