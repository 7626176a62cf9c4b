//===- CoinTosses.h - Choices that no one can predict -----------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// How often a branch is taken does not say whether a processor can predict it.
// But a search that halves its range is made so that each step tells as much as
// it can, and so is a coin toss:
//
//   for (; Step; Step /= 2)
//     At = Keys[At + Step] <= Key ? At + Step : At;
//
// LLVM's x86 back end makes such a select a branch, because each load waits for
// the choice before it. It leaves alone one that is marked unpredictable.
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_ESTIMATE_RULES_COINTOSSES_H
#define LAYLINE_ESTIMATE_RULES_COINTOSSES_H

namespace llvm {
class Instruction;
class LoopInfo;
} // namespace llvm

namespace layline {

/// Returns true if \p I is a select that chooses the next step of a bisection.
bool isCoinToss(const llvm::Instruction &I, const llvm::LoopInfo &Loops);

} // namespace layline

#endif // LAYLINE_ESTIMATE_RULES_COINTOSSES_H
