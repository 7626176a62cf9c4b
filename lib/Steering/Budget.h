//===- Budget.h - The code that inlining may add ----------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_LIB_STEERING_BUDGET_H
#define LAYLINE_LIB_STEERING_BUDGET_H

#include "layline/Steering/Growth.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace layline {

struct Budget {
  Budget(llvm::Module &M, const GrowthChoices &Choices);

  /// Leaves a note in \p M of what is left, for the next pass.
  void handOver(llvm::Module &M) const;
  /// Goes on from such a note, if there is one.
  void takeOver(llvm::Module &M);

  /// Inlining leaves this much for copies of loops.
  static constexpr double ShareOfLoops = 0.125;

  /// The functions that may grow. Each has added its share to the budget.
  llvm::SmallPtrSet<const llvm::Function *, 32> Callers;
  /// In instructions.
  double Left = 0;
  /// A call is inlined only if its value is at least this.
  double Price = 0;
};

} // namespace layline

#endif // LAYLINE_LIB_STEERING_BUDGET_H
