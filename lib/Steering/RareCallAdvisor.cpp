//===- RareCallAdvisor.cpp - Keep rare calls from being inlined -----------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Steering/RareCallAdvisor.h"
#include "layline/Estimate/Frequency/RareCalls.h"
#include "layline/Support/CodeSize.h"
#include "layline/Support/Eligibility.h"
#include "layline/Support/Measured.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace layline;

#define DEBUG_TYPE "layline-inline"

STATISTIC(NumKept, "Rare calls that LLVM would have inlined");

static constexpr StringLiteral KeptMetadata = "layline.kept";

bool layline::wasKeptAsRare(const CallBase &Call) {
  return Call.hasMetadata(KeptMetadata);
}

/// Returns true for a call that no inliner will remove.
static bool callsOut(const Instruction &I) {
  const auto *Call = dyn_cast<CallBase>(&I);
  const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
  return Callee && Callee->isDeclaration() && !Callee->isIntrinsic();
}

static bool hasCallOutNearby(const Instruction &I) {
  constexpr unsigned Reach = 30;
  auto Near = [](const Instruction *At, auto Step) {
    for (unsigned Left = Reach; At && Left; At = Step(At), --Left)
      if (callsOut(*At))
        return true;
    return false;
  };
  return Near(&I, [](const Instruction *At) { return At->getPrevNode(); }) ||
         Near(&I, [](const Instruction *At) { return At->getNextNode(); });
}

/// The inliner does not keep LoopInfo up to date. This search is short, and
/// says yes if it cannot tell.
static bool mayBeInLoop(BasicBlock &BB) {
  SmallVector<BasicBlock *, 8> Next(successors(&BB));
  return !Next.empty() &&
         isPotentiallyReachableFromMany(Next, &BB, /*ExclusionSet=*/nullptr);
}

/// Some programs build only if a call is inlined: the function is defined
/// nowhere else, or it has a check or an operand that must fold to a constant.
static bool mayNeedInlining(const CallBase &Call, const Function &Callee) {
  auto MustFold = [](const Instruction &I) {
    const auto *Inner = dyn_cast<CallBase>(&I);
    return Inner &&
           (Inner->isInlineAsm() || Inner->hasFnAttr("dontcall-error") ||
            Inner->hasFnAttr("dontcall-warn") ||
            Inner->getIntrinsicID() == Intrinsic::is_constant ||
            Inner->getIntrinsicID() == Intrinsic::objectsize);
  };
  // A failed check may also be a call to a function that does not exist.
  auto Decides = [&](const Argument &A) {
    return isa<ConstantData>(Call.getArgOperand(A.getArgNo())) &&
           !all_of(A.users(), IsaPred<CallBase, StoreInst>);
  };
  return Callee.hasAvailableExternallyLinkage() ||
         any_of(Callee.args(), Decides) ||
         any_of(instructions(Callee), MustFold);
}

/// A call that is given a local's address keeps it in memory on every path.
static bool holdsLocalInMemory(const CallBase &Call, const Function &Callee) {
  return any_of(Callee.args(), [&](const Argument &A) {
    // If the callee hands the address on, the local is in memory either way.
    return isa<AllocaInst>(
               getUnderlyingObject(Call.getArgOperand(A.getArgNo()))) &&
           none_of(A.users(), [](const User *U) {
             return callsOut(*cast<Instruction>(U));
           });
  });
}

/// Once inlined, a recursion through \p Callee may become a loop.
static bool callsBack(const Function &Callee, const Function &Caller) {
  return any_of(instructions(Callee), [&](const Instruction &I) {
    return isa<CallBase>(I) && cast<CallBase>(I).getCalledOperand() == &Caller;
  });
}

namespace {
class RareCallAdvisor : public InlineAdvisor {
public:
  RareCallAdvisor(Module &M, FunctionAnalysisManager &FAM, InlineParams Params,
                  InlineContext Context, bool (*Wanted)(const Function &))
      : InlineAdvisor(M, FAM, Context), Usual(M, FAM, Params, Context),
        Wanted(Wanted) {}

private:
  std::unique_ptr<InlineAdvice> getAdviceImpl(CallBase &Call) override;
  bool isWorthKeeping(CallBase &Call);

  DefaultInlineAdvisor Usual;
  bool (*Wanted)(const Function &);
};
} // namespace

bool RareCallAdvisor::isWorthKeeping(CallBase &Call) {
  // A smaller body would mostly fold into less than the call.
  constexpr unsigned LeastSaving = 8;
  Function &Caller = *Call.getCaller(), &Callee = *Call.getCalledFunction();
  if (!isRareCall(Call) || !Wanted(Caller) || whyOff(Caller) ||
      whyOff(Callee) || Call.hasFnAttr(Attribute::AlwaysInline) ||
      Call.hasFnAttr(Attribute::Hot) ||
      (Caller.hasFnAttribute(Attribute::Hot) && !measuredHeat(Caller)) ||
      Caller.hasOptSize() || M.getProfileSummary(/*IsCS=*/false))
    return false;
  // The only call takes the body with it.
  if (Callee.isDiscardableIfUnused() && Callee.hasOneUse())
    return false;
  return (any_of(instructions(Callee), callsOut) || hasCallOutNearby(Call)) &&
         codeSize(Callee) >= codeSize(Call) + LeastSaving &&
         !mayNeedInlining(Call, Callee) && !holdsLocalInMemory(Call, Callee) &&
         !callsBack(Callee, Caller) && !mayBeInLoop(*Call.getParent());
}

std::unique_ptr<InlineAdvice> RareCallAdvisor::getAdviceImpl(CallBase &Call) {
  std::unique_ptr<InlineAdvice> Advice = Usual.getAdvice(Call);
  if (!Advice->isInliningRecommended() || !isWorthKeeping(Call))
    return Advice;
  Advice->recordUnattemptedInlining();
  ++NumKept;
  Call.setMetadata(KeptMetadata, MDNode::get(M.getContext(), {}));
  return std::make_unique<InlineAdvice>(this, Call, getCallerORE(Call),
                                        /*IsInliningRecommended=*/false);
}

InlineAdvisor *
layline::createRareCallAdvisor(Module &M, FunctionAnalysisManager &FAM,
                               InlineParams Params, InlineContext Context,
                               bool (*Wanted)(const Function &)) {
  // The inliner that runs before instrumentation must give the same functions
  // with and without Layline, or a profile would not match them.
  if (Context.Pass != InlinePass::CGSCCInliner)
    return new DefaultInlineAdvisor(M, FAM, Params, Context);
  return new RareCallAdvisor(M, FAM, Params, Context, Wanted);
}
