//===- Traits.cpp - What a sequence is chosen by --------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Estimate/Frequency/RareCalls.h"
#include "layline/Tuning/Sequence/Sequences.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace layline;

/// Iterations of a loop: about the median in the training programs.
static constexpr double TypicalTrips = 6;

/// Returns the share of the uses of \p F that are rare calls.
static double rarity(const Function &F) {
  if (F.hasFnAttribute(Attribute::Cold) || F.doesNotReturn() ||
      F.getSection() == ".text.startup")
    return 1;
  double Rare = 0, All = 0;
  for (const Use &U : F.uses()) {
    const auto *Call = dyn_cast<CallBase>(U.getUser());
    Rare += Call && Call->isCallee(&U) && isRareCall(*Call);
    ++All;
  }
  // Other files may call it too.
  return Rare / std::max(All + !F.hasLocalLinkage(), 1.0);
}

Traits layline::traitsOf(const Function &F, const LoopInfo &Loops) {
  double Size = 0, Runs = 0, Depth = 0, Blocks = 0;
  double Calls = 0, Floats = 0, Loads = 0, Addresses = 0;
  for (const BasicBlock &BB : F) {
    unsigned Own = Loops.getLoopDepth(&BB);
    double Frequency = 1;
    for (unsigned I = 0; I < std::min(Own, 8U); ++I)
      Frequency *= TypicalTrips;
    Depth = std::max<double>(Depth, Own);
    ++Blocks;
    for (const Instruction &I : BB) {
      ++Size;
      Runs += Frequency;
      Calls += isa<CallBase>(I) && !isa<IntrinsicInst>(I);
      Floats += I.getType()->isFPOrFPVectorTy();
      Loads += isa<LoadInst>(I);
      Addresses += isa<GetElementPtrInst>(I);
    }
  }
  return {Runs / Size,   Depth,         Calls,        Size,
          Size / Blocks, Floats / Size, Loads / Size, Addresses / Size,
          rarity(F)};
}
