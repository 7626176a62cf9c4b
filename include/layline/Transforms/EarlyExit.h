//===- EarlyExit.h - Copy the quick ways out of a function ------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Many functions mostly return after a test or two, and are too large to inline
// because of what they seldom do. Only the quick part need be inlined:
//
//   void put(Sink *S, int X) {       if (S->Used < S->Room)
//     if (S->Used < S->Room)           S->Data[S->Used++] = 7;
//       S->Data[S->Used++] = X;      else
//     else                             put(S, 7);
//       <a hundred lines>
//   }
//
// On the right is what becomes of put(S, 7). Where the quick part does not
// apply, the function is called from its start, and repeats its tests.
//
// That is safe because a path may leave the copy only while it has had no side
// effect. Up to then it has only read memory that the function would have read,
// so to drop that work and begin again cannot be observed. A path that stays in
// the copy is one that the function has. If the guess is wrong, the cost is
// that of the repeated tests, which hold no loop and no call.
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_TRANSFORMS_EARLYEXIT_H
#define LAYLINE_TRANSFORMS_EARLYEXIT_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SetVector.h"

namespace llvm {
class BasicBlock;
class Function;
} // namespace llvm

namespace layline {

/// The blocks of a function on its short paths from the entry to a return.
struct EarlyExit {
  /// The entry comes first. No path has a side effect before it leaves these.
  llvm::SmallSetVector<const llvm::BasicBlock *, 8> Blocks;
  /// The share of the function's runs that stay in them.
  double Probability = 0;
};

/// Gives the probability that a block goes to the successor of that index.
using EdgeProbability =
    llvm::function_ref<double(const llvm::BasicBlock &, unsigned)>;

/// Returns the paths of \p F that are likely enough to be worth their size.
/// There are no blocks if none is, or if they would be all of \p F.
EarlyExit findEarlyExit(const llvm::Function &F, EdgeProbability Likelihood);

/// Adds a function to the module that does what \p F does: it has a copy of
/// \p Exit, and calls \p F where a path leaves that. The copy shares the debug
/// information of \p F, so it must be inlined or erased before the pass ends.
llvm::Function *copyEarlyExit(llvm::Function &F, const EarlyExit &Exit);

} // namespace layline

#endif // LAYLINE_TRANSFORMS_EARLYEXIT_H
