//===- HotLoops.cpp - Spend the rest of the budget on loops ---------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Steering/HotLoops.h"
#include "Budget.h"
#include "layline/Estimate/Frequency/Frequencies.h"
#include "layline/Support/Analyses.h"
#include "layline/Support/CodeSize.h"
#include "layline/Support/Eligibility.h"
#include "layline/Support/Reasons.h"
#include "layline/Transforms/LoopTransforms.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/InstCombine/InstCombine.h"
#include "llvm/Transforms/Scalar/EarlyCSE.h"
#include "llvm/Transforms/Scalar/IndVarSimplify.h"
#include "llvm/Transforms/Scalar/LICM.h"
#include "llvm/Transforms/Scalar/LoopIdiomRecognize.h"
#include "llvm/Transforms/Scalar/LoopPassManager.h"
#include "llvm/Transforms/Scalar/SimplifyCFG.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace layline;

#define DEBUG_TYPE "layline-copy-loops"

STATISTIC(NumCopied, "Loops sped up by a copy");

/// In this order, as the first may bring a loop into the form of the others.
static constexpr const LoopTransform *Transforms[] = {&Overlap, &BranchFree,
                                                      &Records, &StateMachine};
/// Each copy outdates the analyses of its whole function.
static constexpr unsigned MaxForFunction = 24;

namespace {
struct Candidate {
  WeakVH Header;
  /// The first of the transforms that can take it.
  size_t FirstStep;
  /// The turns of the loop for each run of its function, over its cost.
  double Value;
  size_t Number;
};

/// Tells the user, and `audit`, what became of a loop.
class Reporter {
public:
  Reporter(const LoopTransform &Transform, const Loop &L)
      : Transform(Transform), Where(L.getStartLoc()),
        Entry(&L.getHeader()->getParent()->getEntryBlock()) {
    if (!Transform.Mends.empty() && wantsReasons(*Entry->getModule()))
      for (BasicBlock *BB : L.blocks())
        for (Instruction &I : *BB)
          if (whyLeft(I) == Transform.Mends)
            Wasted.push_back(&I);
  }

  void done(unsigned Cost) const {
    emit(OptimizationRemark(RemarkPassName, "LoopCopied", Where, Entry)
         << Transform.Done << " a loop, which adds " << ore::NV("Cost", Cost)
         << " instructions");
    explain("this version of the loop runs when its copy may not");
  }

  void left(StringRef Reason) const {
    emit(OptimizationRemarkMissed(RemarkPassName, "LoopLeft", Where, Entry)
         << "did not " << Transform.ToDo
         << " a loop: " << ore::NV("Reason", Reason));
    explain("Layline did not " + Transform.ToDo + " the loop, as " + Reason);
  }

private:
  void explain(const Twine &Outcome) const {
    for (Instruction *I : Wasted)
      setWhyLeft(*I, Transform.Mends + ", and " + Outcome);
  }

  void emit(DiagnosticInfoOptimizationBase &&Remark) const {
    OptimizationRemarkEmitter(Entry->getParent(), /*BFI=*/nullptr).emit(Remark);
  }

  const LoopTransform &Transform;
  DebugLoc Where;
  /// The loop's own blocks may not outlive the transform.
  BasicBlock *Entry;
  SmallVector<Instruction *, 4> Wasted;
};
} // namespace

/// Returns a plan of no cost unless \p Transform can take \p L.
static LoopPlan planOf(const LoopTransform &Transform, Loop &L,
                       FunctionAnalysisManager &FAM) {
  Expected<LoopPlan> Plan = Transform.Plan(L, FAM);
  if (Plan)
    return *Plan;
  Reporter(Transform, L).left(toString(Plan.takeError()));
  return {};
}

static void addCandidates(Function &F, FunctionAnalysisManager &FAM,
                          Frequencies &Estimate,
                          std::vector<Candidate> &Found) {
  constexpr double LeastTurns = 0.5;
  if (hasSingleElement(F) || F.hasFnAttribute(Attribute::Cold) ||
      F.isPresplitCoroutine())
    return;
  for (Loop *L : FAM.getResult<LoopAnalysis>(F).getLoopsInPreorder())
    for (auto [Step, Transform] : enumerate(Transforms))
      if (unsigned Cost = planOf(*Transform, *L, FAM).Cost) {
        if (double Turns = Estimate.runs(*L->getHeader()); Turns >= LeastTurns)
          Found.push_back({L->getHeader(), Step, Turns / Cost, Found.size()});
        else
          Reporter(*Transform, *L).left("it is on a rare path");
        break;
      }
}

/// Returns true if the function has changed.
static bool improve(BasicBlock *Header, size_t FirstStep,
                    FunctionAnalysisManager &FAM, Budget &Funds) {
  Function &F = *Header->getParent();
  bool Changed = false;
  for (const LoopTransform *Transform : drop_begin(Transforms, FirstStep)) {
    Loop *L =
        Header ? FAM.getResult<LoopAnalysis>(F).getLoopFor(Header) : nullptr;
    if (!L || L->getHeader() != Header)
      break;
    // The copy of another loop may have outdated the plan that ranked this one.
    auto [Cost, Apply] = planOf(*Transform, *L, FAM);
    if (!Cost)
      continue;
    Reporter Report(*Transform, *L);
    if (Cost > Funds.Left) {
      Report.left("the budget is spent");
      continue;
    }
    unsigned Before = codeSize(F);
    if (Expected<BasicBlock *> Next = Apply()) {
      Cost = std::max(Before + Cost, codeSize(F)) - Before;
      Report.done(Cost);
      ++NumCopied;
      Funds.Left -= Cost;
      Header = *Next;
    } else {
      Report.left(toString(Next.takeError()));
    }
    WeakVH Kept = Header;
    removeUnreachableBlocks(F);
    Header = cast_or_null<BasicBlock>(Kept);
    FAM.invalidate(F, PreservedAnalyses::none());
    Changed = true;
  }
  return Changed;
}

/// A copy has new invariants and counters, and has missed these passes.
static FunctionPassManager cleaningPasses() {
  FunctionPassManager Passes;
  Passes.addPass(EarlyCSEPass(/*UseMemorySSA=*/true));
  Passes.addPass(SimplifyCFGPass());
  Passes.addPass(InstCombinePass());
  Passes.addPass(createFunctionToLoopPassAdaptor(LICMPass(LICMOptions()),
                                                 /*UseMemorySSA=*/true));
  LoopPassManager LoopPasses;
  LoopPasses.addPass(LoopIdiomRecognizePass());
  LoopPasses.addPass(IndVarSimplifyPass());
  Passes.addPass(createFunctionToLoopPassAdaptor(std::move(LoopPasses)));
  Passes.addPass(InstCombinePass());
  return Passes;
}

PreservedAnalyses layline::copyHotLoops(Module &M, ModuleAnalysisManager &MAM,
                                        const GrowthChoices &Choices) {
  Budget Funds(M, Choices);
  // Few loops of a large file are hot, however much inlining has left.
  constexpr double ForAnyFile = 200;
  double Most = std::max(Funds.Left * Budget::ShareOfLoops, ForAnyFile);
  Funds.takeOver(M);
  Funds.Left = std::min(Funds.Left, Most);
  auto &FAM = MAM.getResult<FunctionAnalysisManagerModuleProxy>(M).getManager();
  std::vector<Candidate> Candidates;
  Frequencies Estimate(M, Choices.KindOf);
  for (Function &F : M)
    if (Funds.Callers.contains(&F) &&
        Choices.GrowthOf(F).value_or(Choices.DefaultGrowth))
      addCandidates(F, FAM, Estimate, Candidates);
  sort(Candidates, [](const Candidate &A, const Candidate &B) {
    return std::pair(A.Value, B.Number) > std::pair(B.Value, A.Number);
  });

  MapVector<Function *, unsigned> Changed;
  for (const Candidate &C : Candidates)
    if (auto *Header = cast_or_null<BasicBlock>(C.Header))
      if (Function *F = Header->getParent();
          Changed.lookup(F) < MaxForFunction &&
          improve(Header, C.FirstStep, FAM, Funds))
        ++Changed[F];
  FunctionPassManager Passes = cleaningPasses();
  for (Function *F : Changed.keys())
    Passes.run(*F, FAM);
  return Changed.empty() ? PreservedAnalyses::all()
                         : functionAnalysesPreserved();
}
