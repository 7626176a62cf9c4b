//===- Inlining.cpp - Inline the hot calls that LLVM left -----------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Steering/Inlining.h"
#include "layline/Estimate/Frequency/Frequencies.h"
#include "layline/Support/Analyses.h"
#include "layline/Support/Eligibility.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/InlineCost.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Debug.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Transforms/IPO/GlobalDCE.h"
#include "llvm/Transforms/InstCombine/InstCombine.h"
#include "llvm/Transforms/Scalar/EarlyCSE.h"
#include "llvm/Transforms/Scalar/JumpThreading.h"
#include "llvm/Transforms/Scalar/SROA.h"
#include "llvm/Transforms/Scalar/SimplifyCFG.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using namespace layline;

#define DEBUG_TYPE "layline-inline"

STATISTIC(NumInlined, "Hot calls inlined");

/// A call is hot from this many runs for each run of its caller.
static constexpr double HotFrom = 0.3;
/// The threshold of a hot call, as a multiple of LLVM's.
static constexpr int ThresholdFactor = 3;
/// Hardly any callee of more instructions is under that threshold.
static constexpr unsigned MaxCalleeSize = 400;
/// A module may grow by this many instructions, and by this share of its size.
static constexpr unsigned BaseBudget = 100;
static constexpr double BudgetShare = 0.08;

namespace {
struct HotCall {
  CallBase *Call;
  /// For each run of the caller.
  double Runs;
  /// Runs for each instruction that inlining adds.
  double Value;
  /// In the module. It breaks ties.
  size_t Position;
};

class Inliner {
public:
  Inliner(Module &M, FunctionAnalysisManager &FAM);

  /// Returns the hot calls in the functions that \p Wanted accepts, best first.
  std::vector<HotCall> findHotCalls(function_ref<bool(const Function &)> Wanted,
                                    EstimatorChoice KindOf) const;

  /// Inlines \p Hot, if it is under the threshold and within the budgets.
  void tryToInline(const HotCall &Hot);

  /// Simplifies the callers that have changed. Returns true if any has.
  bool simplifyCallers();

private:
  bool isCandidate(const Instruction &I) const;
  bool isUnderThreshold(CallBase &Call);

  Module &M;
  FunctionAnalysisManager &FAM;
  InlineParams Params;
  /// In instructions, as are the budgets. Declarations are not in it.
  DenseMap<const Function *, unsigned> Sizes;
  uint64_t Budget = BaseBudget;
  /// What each caller has grown by.
  MapVector<Function *, unsigned> Growth;
};
} // namespace

Inliner::Inliner(Module &M, FunctionAnalysisManager &FAM)
    : M(M), FAM(FAM), Params(getInlineParams()) {
  Params.DefaultThreshold *= ThresholdFactor;
  uint64_t Total = 0;
  for (const Function &F : M)
    if (!F.isDeclaration())
      Total += Sizes[&F] = F.getInstructionCount();
  Budget += Total * BudgetShare;
}

bool Inliner::isCandidate(const Instruction &I) const {
  const auto *Call = dyn_cast<CallBase>(&I);
  const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
  return Callee && !Callee->isDeclaration() && Callee != Call->getCaller() &&
         Sizes.at(Callee) <= MaxCalleeSize && !Call->isNoInline() &&
         !Call->hasFnAttr(Attribute::Cold) && !Call->doesNotReturn() &&
         !whyOff(*Callee);
}

/// Returns the copies of \p Callee that each of its calls adds, if all are
/// inlined. A function that no other file can call goes with its last use.
static double copiesPerCall(const Function &Callee) {
  constexpr unsigned Many = 8;
  if (!Callee.hasLocalLinkage() || Callee.hasNUsesOrMore(Many))
    return 1;
  return 1 - 1.0 / std::max(Callee.getNumUses(), 2U);
}

std::vector<HotCall>
Inliner::findHotCalls(function_ref<bool(const Function &)> Wanted,
                      EstimatorChoice KindOf) const {
  auto IsCandidate = [&](const Instruction &I) { return isCandidate(I); };
  Frequencies Heat(M, KindOf);
  std::vector<HotCall> Calls;
  for (Function &F : make_filter_range(M, mayEstimate)) {
    if (!Wanted(F))
      continue;
    for (Instruction &I : make_filter_range(instructions(F), IsCandidate)) {
      auto &Call = cast<CallBase>(I);
      const Function &Callee = *Call.getCalledFunction();
      if (double Runs = Heat.runs(I); Runs >= HotFrom)
        Calls.push_back({&Call, Runs,
                         Runs / (Sizes.at(&Callee) * copiesPerCall(Callee)),
                         Calls.size()});
    }
  }
  sort(Calls, [](const HotCall &A, const HotCall &B) {
    return std::pair(A.Value, B.Position) > std::pair(B.Value, A.Position);
  });
  return Calls;
}

/// A callee's locals stay on the stack while its caller makes other calls, and
/// a recursion multiplies that. It must not overflow where it did not before.
static bool addsLittleStack(const Function &Caller, const Function &Callee) {
  uint64_t Left = Caller.doesNotRecurse() ? 1024 : 64;
  for (const Instruction &I : instructions(Callee))
    if (const auto *Local = dyn_cast<AllocaInst>(&I)) {
      std::optional<TypeSize> Size =
          Local->getAllocationSize(I.getDataLayout());
      if (!Size || Size->isScalable() || Size->getFixedValue() > Left)
        return false;
      Left -= Size->getFixedValue();
    }
  return true;
}

/// LLVM's analysis also knows which calls must not be inlined at all.
bool Inliner::isUnderThreshold(CallBase &Call) {
  auto Assumptions = [&](Function &F) -> AssumptionCache & {
    return FAM.getResult<AssumptionAnalysis>(F);
  };
  auto Library = [&](Function &F) -> const TargetLibraryInfo & {
    return FAM.getResult<TargetLibraryAnalysis>(F);
  };
  InlineCost Cost = getInlineCost(
      Call, Params, FAM.getResult<TargetIRAnalysis>(*Call.getCalledFunction()),
      Assumptions, Library);
  return Cost.isVariable() && Cost;
}

void Inliner::tryToInline(const HotCall &Hot) {
  Function &Caller = *Hot.Call->getCaller();
  Function &Callee = *Hot.Call->getCalledFunction();
  unsigned Size = Sizes.at(&Callee) + Growth.lookup(&Callee);
  bool IsLastUse = Callee.hasLocalLinkage() && Callee.hasOneUse();
  LLVM_DEBUG(dbgs() << Caller.getName() << " calls " << Callee.getName() << " "
                    << Hot.Runs << " times; size " << Size << ", budget "
                    << Budget << "\n");
  // Many passes take more than linear time, so a caller at most doubles.
  if (Size > MaxCalleeSize || (!IsLastUse && Size > Budget) ||
      Growth.lookup(&Caller) + Size > Sizes.at(&Caller) + MaxCalleeSize ||
      !addsLittleStack(Caller, Callee) || !isUnderThreshold(*Hot.Call))
    return;

  OptimizationRemark Remark(RemarkPassName, "Inlined", Hot.Call);
  InlineFunctionInfo Info;
  if (!InlineFunction(*Hot.Call, Info, /*MergeAttributes=*/true,
                      &FAM.getResult<AAManager>(Callee))
           .isSuccess())
    return;
  FAM.invalidate(Caller, PreservedAnalyses::none());
  ++NumInlined;
  Growth[&Caller] += Size;
  Budget -= IsLastUse ? 0 : Size;
  OptimizationRemarkEmitter(&Caller, /*BFI=*/nullptr).emit([&] {
    return Remark << "inlined " << ore::NV("Callee", &Callee) << " into "
                  << ore::NV("Caller", &Caller) << ", where it is called "
                  << ore::NV("Runs", formatv("{0:F2}", Hot.Runs).str())
                  << " times in each run";
  });
}

bool Inliner::simplifyCallers() {
  // Both bodies have been optimised, so it is enough to join them: to pass
  // arguments in registers, and to thread the tests of the result.
  FunctionPassManager Passes;
  Passes.addPass(SROAPass(SROAOptions::ModifyCFG));
  Passes.addPass(EarlyCSEPass(/*UseMemorySSA=*/true));
  Passes.addPass(JumpThreadingPass());
  Passes.addPass(SimplifyCFGPass());
  Passes.addPass(InstCombinePass());
  for (Function *F : make_first_range(Growth))
    if (!F->isDefTriviallyDead())
      Passes.run(*F, FAM);
  return !Growth.empty();
}

PreservedAnalyses
layline::inlineHotCalls(Module &M, ModuleAnalysisManager &MAM,
                        function_ref<bool(const Function &)> Wanted,
                        EstimatorChoice KindOf) {
  // With a real profile, LLVM's inliner has known what is hot.
  if (M.getProfileSummary(/*IsCS=*/false))
    return PreservedAnalyses::all();
  Inliner Worker(
      M, MAM.getResult<FunctionAnalysisManagerModuleProxy>(M).getManager());
  for (const HotCall &Hot : Worker.findHotCalls(Wanted, KindOf))
    Worker.tryToInline(Hot);
  if (!Worker.simplifyCallers())
    return PreservedAnalyses::all();
  // A callee may have lost its last call.
  PreservedAnalyses Kept = GlobalDCEPass().run(M, MAM);
  Kept.intersect(functionAnalysesPreserved());
  return Kept;
}
