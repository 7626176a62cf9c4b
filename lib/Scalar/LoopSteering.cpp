//===- LoopSteering.cpp - Unroll where it can pay -------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Scalar/LoopSteering.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Function.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;
using namespace layline;

bool layline::hasLoopHint(const Loop &L) {
  return L.getLoopID() &&
         (hasUnrollTransformation(&L) | hasUnrollAndJamTransformation(&L) |
          hasVectorizeTransformation(&L) | hasDistributeTransformation(&L)) &
             TM_Enable;
}

/// Loops over floats walk arrays, and the others mostly short strings and
/// lists.
static bool isNumeric(const Loop &L) {
  return any_of(L.blocks(), [](const BasicBlock *BB) {
    return any_of(*BB, [](const Instruction &I) {
      return I.getType()->isFPOrFPVectorTy();
    });
  });
}

void layline::steerLoops(LoopInfo &Loops) {
  for (Loop *L : Loops.getLoopsInPreorder())
    if (L->isInnermost() && !isNumeric(*L) && !hasLoopHint(*L)) {
      addStringMetadataToLoop(L, "llvm.loop.unroll.runtime.disable", 1);
      // To interleave is the vectoriser's way to unroll.
      addStringMetadataToLoop(L, "llvm.loop.interleave.count", 1);
    }
}
