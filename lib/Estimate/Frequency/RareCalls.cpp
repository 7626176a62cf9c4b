//===- RareCalls.cpp - Which calls are rare, before inlining --------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Estimate/Frequency/RareCalls.h"
#include "layline/Estimate/Frequency/Frequencies.h"
#include "layline/Support/Eligibility.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace layline;

static constexpr StringLiteral RareMetadata = "layline.rare";

static bool callsFunction(const Instruction &I) {
  const auto *Call = dyn_cast<CallBase>(&I);
  const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
  return Callee && !Callee->isIntrinsic();
}

void layline::markRareCalls(Module &M, EstimatorChoice KindOf) {
  // A few doubtful guesses in a row, as of early returns, stay above this.
  constexpr double RareBelow = 0.05;
  Frequencies Heat(M, KindOf);
  for (Function &F : make_filter_range(M, mayEstimate))
    for (Instruction &I : make_filter_range(instructions(F), callsFunction))
      if (!I.getParent()->isEntryBlock() && Heat.runs(I) < RareBelow)
        I.setMetadata(RareMetadata, MDNode::get(M.getContext(), {}));
}

bool layline::isRareCall(const CallBase &Call) {
  return Call.hasMetadata(RareMetadata);
}
