//===- FunctionFacts.h - A function's control flow --------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_ESTIMATE_FEATURES_FUNCTIONFACTS_H
#define LAYLINE_ESTIMATE_FEATURES_FUNCTIONFACTS_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/IR/Dominators.h"

namespace layline {

/// Returns true for a conditional branch, a switch, an indirectbr or a scalar
/// select. LLVM already takes the side exits of invoke and callbr to be rare.
bool isBranchOrSelect(const llvm::Instruction &I);

/// Why a block is known to be rare, which overrides every estimator.
enum class Rarity : uint8_t {
  Usual,
  /// Every path from it throws or ends the program.
  Doomed,
  /// Every path from it calls a function that the user marked cold.
  Cold,
  /// Reaching it is undefined behaviour.
  Impossible
};

/// The analyses of one function that all estimators share.
class FunctionFacts {
public:
  explicit FunctionFacts(llvm::Function &F);

  Rarity rarity(const llvm::BasicBlock &BB) const {
    return Rarities[BB.getNumber()];
  }

  /// Returns true for a conditional branch whose successors differ in rarity.
  bool isSettled(const llvm::Instruction &I) const;

  /// Returns true if the edge leaves the innermost loop around \p From.
  bool exitsLoop(const llvm::BasicBlock &From,
                 const llvm::BasicBlock &To) const {
    const llvm::Loop *L = Loops.getLoopFor(&From);
    return L && !L->contains(&To);
  }

  /// Returns true if the edge starts the next iteration of a loop.
  bool isBackEdge(const llvm::BasicBlock &From,
                  const llvm::BasicBlock &To) const {
    return Loops.isLoopHeader(&To) && Loops.getLoopFor(&To)->contains(&From);
  }

  /// Returns true if \p To is a loop's header or leads straight to one, and the
  /// loop is not around \p From.
  bool entersLoop(const llvm::BasicBlock &From,
                  const llvm::BasicBlock &To) const;

  llvm::DominatorTree Dominators;
  llvm::PostDominatorTree PostDominators;
  llvm::LoopInfo Loops;

private:
  llvm::SmallVector<Rarity, 32> Rarities;
};

} // namespace layline

#endif // LAYLINE_ESTIMATE_FEATURES_FUNCTIONFACTS_H
