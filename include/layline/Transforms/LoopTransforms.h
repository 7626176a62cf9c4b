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

namespace llvm {
class Loop;
} // namespace llvm

namespace layline {

struct LoopTransform {
  /// For remarks: "<Done> a loop", and "did not <ToDo> a loop".
  llvm::StringLiteral Done, ToDo;

  /// Returns the instructions that it would add to the loop, 0 if the loop is
  /// not of its kind, or else why it cannot take the loop. Changes nothing.
  llvm::Expected<unsigned> (*Cost)(llvm::Loop &,
                                   llvm::FunctionAnalysisManager &);

  /// Returns the header of the copy that another transform may go on with, if
  /// any, or else why it gave up. Either way it outdates all analyses.
  llvm::Expected<llvm::BasicBlock *> (*Apply)(llvm::Loop &,
                                              llvm::FunctionAnalysisManager &);
};

/// The file of each name shows what it does, and says why that is safe.
extern const LoopTransform Overlap, BranchFree, Records, StateMachine;

/// The reason that promotion gives for the accesses that Overlap might remove.
inline constexpr llvm::StringLiteral MightAlias =
    "another access might alias it";

} // namespace layline

#endif // LAYLINE_TRANSFORMS_LOOPTRANSFORMS_H
