//===- InlineTrade.cpp - What inlining one call costs and saves -----------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "InlineTrade.h"
#include "layline/Support/CodeSize.h"
#include "layline/Support/Eligibility.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/CallGraph.h"
#include "llvm/Analysis/InlineCost.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace layline;

/// To call, to return, and to save and restore a few registers.
static constexpr double CallOverhead = 10;
/// The most that the arguments of a call are believed to save on each run.
static constexpr double MaxFromArguments = 20;

static InlineTrade tradeOf(const CallBase &Call, unsigned Size,
                           double FromArguments) {
  return {std::max(Size, codeSize(Call) + 1) - codeSize(Call),
          CallOverhead + Call.arg_size() +
              std::min(FromArguments, MaxFromArguments)};
}

/// Returns true if an argument may let the callee's code fold away.
static bool hasKnownArgument(const CallBase &Call) {
  return any_of(Call.args(), [](const Value *Argument) {
    return isa<Constant, AllocaInst>(Argument->stripInBoundsConstantOffsets());
  });
}

InlineTrade layline::bestCaseTrade(const CallBase &Call, unsigned BodySize) {
  return hasKnownArgument(Call) ? tradeOf(Call, BodySize / 4, MaxFromArguments)
                                : tradeOf(Call, BodySize, 0);
}

std::optional<InlineTrade> layline::analyseTrade(CallBase &Call, Function &Body,
                                                 FunctionAnalysisManager &FAM) {
  // LLVM's analysis takes the body from the call.
  Function *Callee = Call.getCalledFunction();
  Call.setCalledFunction(&Body);
  scope_exit Restore([&] { Call.setCalledFunction(Callee); });
  std::optional<InlineCostFeatures> Features =
      getInliningCostFeatures(Call, FAM.getResult<TargetIRAnalysis>(Body),
                              [&](Function &F) -> AssumptionCache & {
                                return FAM.getResult<AssumptionAnalysis>(F);
                              });
  if (!Features)
    return std::nullopt;

  using Feature = InlineCostFeatureIndex;
  auto Instructions = [&](auto... Index) {
    return ((*Features)[size_t(Index)] + ...) / InlineConstants::getInstrCost();
  };
  int Whole = codeSize(Body);
  if (!hasKnownArgument(Call))
    return tradeOf(Call, Whole, 0);
  // LLVM counts each call five times over, for what it hinders.
  int Left =
      Instructions(Feature::unsimplified_common_instructions,
                   Feature::sroa_losses, Feature::lowered_call_arg_setup,
                   Feature::jump_table_penalty, Feature::case_cluster_penalty,
                   Feature::switch_penalty) +
      Instructions(Feature::call_penalty) / 5;
  Left = std::clamp(Left, Whole / 4, Whole);
  // Most of what folds away is on paths that a given run does not take.
  return tradeOf(Call, Left,
                 (Whole - Left + Instructions(Feature::sroa_savings)) / 4.0);
}

std::optional<StringRef> layline::whyNotInline(CallBase &Call,
                                               FunctionAnalysisManager &FAM) {
  Function &Callee = *Call.getCalledFunction();
  if (whyOff(Callee))
    return "Layline is turned off for the callee";
  std::optional<InlineResult> Verdict = getAttributeBasedInliningDecision(
      Call, &Callee, FAM.getResult<TargetIRAnalysis>(Callee),
      [&](Function &F) -> const TargetLibraryInfo & {
        return FAM.getResult<TargetLibraryAnalysis>(F);
      });
  if (!Verdict)
    return std::nullopt;
  return Verdict->isSuccess()
             ? "LLVM could not inline it, though it was told to"
             : Verdict->getFailureReason();
}

static uint64_t stackFor(const AllocaInst &Local) {
  std::optional<TypeSize> Size = Local.getAllocationSize(Local.getDataLayout());
  if (!Size || Size->isScalable())
    return UINT32_MAX;
  // Up to this, the stack is aligned already.
  constexpr uint64_t UsualAlignment = 16;
  uint64_t Alignment = Local.getAlign().value();
  return Size->getFixedValue() + (Alignment > UsualAlignment ? Alignment : 0);
}

static uint64_t stackFor(const CallBase &Call) {
  // Every frame has room for this much, or it goes in registers.
  constexpr uint64_t UsualArguments = 64;
  const DataLayout &Layout = Call.getDataLayout();
  uint64_t Bytes = 0;
  for (auto [Index, Argument] : enumerate(Call.args())) {
    Type *Copied = Call.getParamByValType(Index);
    Bytes += Layout.getTypeAllocSize(Copied ? Copied : Argument->getType())
                 .getKnownMinValue();
    Bytes += Copied ? Call.getParamAlign(Index).valueOrOne().value() : 0;
  }
  return std::max(Bytes, UsualArguments) - UsualArguments;
}

uint64_t layline::frameSize(const Function &F) {
  uint64_t Locals = 0, Arguments = 0;
  // A caller gets a local for each argument that is passed as a copy.
  for (const Argument &A : F.args())
    Locals += A.getPassPointeeByValueCopySize(F.getDataLayout());
  for (const Instruction &I : instructions(F))
    if (const auto *Local = dyn_cast<AllocaInst>(&I))
      Locals += stackFor(*Local);
    else if (isRealCall(I))
      Arguments = std::max(Arguments, stackFor(cast<CallBase>(I)));
  return Locals + Arguments;
}

SmallPtrSet<const Function *, 8> layline::findRecursive(Module &M) {
  SmallPtrSet<const Function *, 8> Found;
  CallGraph Graph(M);
  for (auto It = scc_begin(&Graph); !It.isAtEnd(); ++It)
    if (It.hasCycle())
      for (CallGraphNode *Member : *It)
        Found.insert(Member->getFunction());
  return Found;
}
