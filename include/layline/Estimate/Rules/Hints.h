//===- Hints.h - Keep the user's hints alive --------------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// LLVM turns __builtin_expect into weights only on a branch that tests it
// directly. The hint is lost when its value is returned or kept in a variable,
// and when a goto out of a scope makes the front end branch a second time.
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_ESTIMATE_RULES_HINTS_H
#define LAYLINE_ESTIMATE_RULES_HINTS_H

namespace llvm {
class BasicBlock;
class BranchInst;
class Module;
} // namespace llvm

namespace layline {

/// Notes each expected value on the instruction that computes it. Must run
/// before LLVM lowers llvm.expect.
void noteExpectedValues(llvm::Module &M);

/// Gives weights to each branch whose outcome follows from a hint elsewhere,
/// and removes the notes. Must run after SROA and before InstCombine.
/// Returns true if it added any.
bool forwardHints(llvm::Module &M);

/// Tells LLVM's optimiser that \p Branch hardly ever goes to \p To, unless a
/// profile or a hint has said how it goes.
void pretendRare(llvm::BranchInst &Branch, const llvm::BasicBlock &To);

/// Takes that back, so that the branches can be estimated.
void dropPretendedWeights(llvm::Module &M);

} // namespace layline

#endif // LAYLINE_ESTIMATE_RULES_HINTS_H
