//===- LoopTransforms.h - Speed up a loop by copying it ---------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Each of these transforms keeps the loop as it was for the data that a guess
// would be wrong for, or makes no guess. HotLoops.cpp pays for the copies.
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_TRANSFORMS_LOOPTRANSFORMS_H
#define LAYLINE_TRANSFORMS_LOOPTRANSFORMS_H

#include "llvm/IR/PassManager.h"
#include "llvm/Support/Error.h"
#include <functional>

namespace llvm {
class Loop;
} // namespace llvm

namespace layline {

/// What a transform would do to one loop. It holds until the function changes.
struct LoopPlan {
  /// The instructions that it adds, or 0 if the loop is not of its kind.
  unsigned Cost = 0;
  /// Returns the header of the copy that another transform may go on with, if
  /// any, or else why it gave up. Either way it outdates all analyses.
  std::function<llvm::Expected<llvm::BasicBlock *>()> Apply;
};

struct LoopTransform {
  /// For remarks: "<Done> a loop", and "did not <ToDo> a loop".
  llvm::StringLiteral Done, ToDo;

  /// Returns a plan, or why it cannot take a loop of its kind. Changes nothing.
  llvm::Expected<LoopPlan> (*Plan)(llvm::Loop &,
                                   llvm::FunctionAnalysisManager &);

  /// It removes accesses that an earlier pass has left for this reason, if any.
  llvm::StringLiteral Mends = "";
};

/// The file of each name shows what it does, and says why that is safe.
extern const LoopTransform Overlap, BranchFree, Records, StateMachine;

/// The reason that promotion gives for the accesses that Overlap might remove.
inline constexpr llvm::StringLiteral MightAlias =
    "another access might alias it";

} // namespace layline

#endif // LAYLINE_TRANSFORMS_LOOPTRANSFORMS_H
