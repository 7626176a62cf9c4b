//===- Hints.h - Keep the user's hints alive --------------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// LLVM turns __builtin_expect into weights only on a branch that tests it
// directly. The hint is lost when its value is returned or kept in a variable,
// and when a goto out of a scope makes the front end branch a second time. So
// the expected value is kept as metadata, and followed to the branch:
//
//   static bool failed(int rc) { return __builtin_expect(rc < 0, 0); }
//
//   %c = call i1 @failed(i32 %rc)
//   br i1 %c, label %bad, label %ok
//
// becomes
//
//   br i1 %c, label %bad, label %ok, !prof !{!"branch_weights", 1, 2000}
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_ESTIMATE_RULES_HINTS_H
#define LAYLINE_ESTIMATE_RULES_HINTS_H

namespace llvm {
class BasicBlock;
class BranchInst;
class Instruction;
class Module;
} // namespace llvm

namespace layline {

/// Attaches each expected value to the instruction that computes it. Must run
/// before LLVM lowers llvm.expect.
void noteExpectedValues(llvm::Module &M);

/// Gives weights to each branch whose outcome follows from a hint elsewhere,
/// and removes that metadata. Must run after SROA and before InstCombine.
/// Returns true if it added any.
bool forwardHints(llvm::Module &M);

/// Gives \p Branch temporary weights by which it hardly ever goes to \p To,
/// unless it has weights from a profile or a hint.
void pretendRare(llvm::BranchInst &Branch, const llvm::BasicBlock &To);

/// Returns the successor that \p Terminator pretends to be rare, or null.
llvm::BasicBlock *pretendedRare(const llvm::Instruction &Terminator);

/// Removes those weights, so that the branches can be estimated.
void dropPretendedWeights(llvm::Module &M);

} // namespace layline

#endif // LAYLINE_ESTIMATE_RULES_HINTS_H
