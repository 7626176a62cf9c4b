//===- AcrossFiles.cpp - Steer an inliner that lacks Layline --------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Budget.h"
#include "InlineTrade.h"
#include "layline/Estimate/Frequency/CallHeat.h"
#include "layline/Estimate/Frequency/Frequencies.h"
#include "layline/Host/AfterInliner.h"
#include "layline/Steering/Inlining.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/Analysis/BlockFrequencyInfo.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/Support/BranchProbability.h"

using namespace llvm;
using namespace layline;

#define DEBUG_TYPE "layline-mark-imports"

STATISTIC(NumMarked, "Calls to other files whose threshold is raised");

/// At such a call, LLVM has a low threshold of its own, and gives up at that.
static bool seemsColdToLLVM(CallBase &Call, FunctionAnalysisManager &FAM) {
  auto &BFI = FAM.getResult<BlockFrequencyAnalysis>(*Call.getCaller());
  return BFI.getBlockFreq(Call.getParent()) <
         BFI.getEntryFreq() * BranchProbability(1, 10);
}

PreservedAnalyses layline::markHotImports(Module &M, ModuleAnalysisManager &MAM,
                                          const GrowthChoices &Choices) {
  Budget Funds(M, Choices);
  if (Funds.Left == 0)
    return PreservedAnalyses::all();
  // A recursion would multiply the callee's locals, whose size is unknown.
  for (const Function *F : findRecursive(M))
    Funds.Callers.erase(F);
  auto &FAM = MAM.getResult<FunctionAnalysisManagerModuleProxy>(M).getManager();
  auto MayBeImported = [&](CallBase &Call) {
    const Function *Callee = Call.getCalledFunction();
    LibFunc Unused = NotLibFunc;
    return Callee && Callee->isDeclaration() &&
           Funds.Callers.contains(Call.getCaller()) &&
           !FAM.getResult<TargetLibraryAnalysis>(*Call.getCaller())
                .getLibFunc(Call, Unused);
  };
  Frequencies Estimate(M, Choices.KindOf);
  std::vector<HeatedCall> Calls = estimateCallHeat(M, Estimate, MayBeImported);

  // The callees are unknown, so each is taken to be a usual one. The mark makes
  // no difference to most: they are inlined anyway, or too large to import.
  constexpr double Saving = 12, Size = 70, ShareInlined = 0.25;
  double TooCold = Funds.Price * Size / Saving;
  if (size_t Most = Funds.Left / (Size * ShareInlined); Most < Calls.size()) {
    std::nth_element(Calls.begin(), Calls.begin() + Most, Calls.end(),
                     [](auto &A, auto &B) { return A.Heat > B.Heat; });
    TooCold = std::max(TooCold, Calls[Most].Heat);
  }
  for (auto [Call, Heat] : Calls)
    if (Heat > TooCold && !seemsColdToLLVM(*Call, FAM)) {
      host::raiseThresholdInLink(*Call);
      ++NumMarked;
    }
  return PreservedAnalyses::all();
}
