//===- InlineSteering.cpp - Inline by estimated heat ----------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Scalar/InlineSteering.h"
#include "layline/Estimate/CallHeat.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace layline;

/// At -O2 these make thresholds of 375 and 60, from LLVM's 225.
static constexpr int HotPercent = 167, RarePercent = 27;

/// The keyword "inline" is a hint, and keeps its own threshold.
static InlineParams scaled(InlineParams Params, int Percent) {
  Params.DefaultThreshold = Params.DefaultThreshold * Percent / 100;
  return Params;
}

/// A call that stays keeps such a variable in memory on the hot paths too.
static bool takesLocal(const CallBase &Call) {
  return any_of(Call.args(), [](const Value *Argument) {
    return Argument->getType()->isPointerTy() &&
           isa<AllocaInst>(getUnderlyingObject(Argument));
  });
}

namespace {
class SteeringAdvisor : public InlineAdvisor {
public:
  SteeringAdvisor(Module &M, FunctionAnalysisManager &FAM,
                  const InlineParams &Params, InlineContext Context)
      : InlineAdvisor(M, FAM, Context), Usual(M, FAM, Params, Context),
        Hot(M, FAM, scaled(Params, HotPercent), Context),
        Rare(M, FAM, scaled(Params, RarePercent), Context) {}

private:
  std::unique_ptr<InlineAdvice> getAdviceImpl(CallBase &Call) override {
    return advisorFor(Call).getAdvice(Call);
  }

  InlineAdvisor &advisorFor(CallBase &Call) {
    CallHeat Heat = callHeat(Call);
    Function &Callee = *Call.getCalledFunction();
    if (Heat == CallHeat::Rare && !Callee.hasFnAttribute(Attribute::Hot) &&
        !takesLocal(Call))
      return Rare;
    // No larger function is under the threshold, so its loops are not sought.
    constexpr unsigned MaxBlocks = 64;
    if (Heat == CallHeat::Hot && !Callee.isDeclaration() &&
        hasNItemsOrLess(Callee, MaxBlocks) &&
        FAM.getResult<LoopAnalysis>(Callee).empty())
      return Hot;
    return Usual;
  }

  DefaultInlineAdvisor Usual, Hot, Rare;
};
} // namespace

InlineAdvisor *layline::createSteeringAdvisor(Module &M,
                                              FunctionAnalysisManager &FAM,
                                              InlineParams Params,
                                              InlineContext Context) {
  // The early inliner runs before a profile is taken or read, and has to do the
  // same in both builds.
  if (Context.Pass != InlinePass::CGSCCInliner ||
      M.getProfileSummary(/*IsCS=*/false))
    return new DefaultInlineAdvisor(M, FAM, Params, Context);
  return new SteeringAdvisor(M, FAM, Params, Context);
}
