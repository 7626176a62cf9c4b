//===- Promotion.cpp - Keep memory in registers in loops ------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Transforms/Promotion.h"
#include "LoopCopy.h"
#include "Promotable.h"
#include "layline/Estimate/Frequency/Frequencies.h"
#include "layline/Support/Analyses.h"
#include "layline/Support/Eligibility.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Debug.h"
#include "llvm/Transforms/InstCombine/InstCombine.h"
#include "llvm/Transforms/Scalar/SimplifyCFG.h"

using namespace llvm;
using namespace layline;

#define DEBUG_TYPE "layline-promote"

STATISTIC(NumPromoted, "Locations kept in a register across a loop");

/// Returns the accesses that \p P saves, less those that it adds.
static double gainOf(const Promotable &P, Frequencies &Heat) {
  // To write the value back takes a test and a store, and then a load.
  constexpr double FlushCost = 3;
  // The estimate is often wrong, and a register is not free.
  constexpr double Caution = 1.5;
  double Saved = 0, Flushes = Heat.entries(*P.L);
  for (const Instruction *I : P.Accesses)
    Saved += Heat.runs(*I);
  // However rare a guarded store seems, without it the branch can go too.
  if (P.Barriers.empty() && isSimpleLoop(*P.L))
    Saved = std::max(Saved, 2 * Heat.runs(*P.L->getHeader()));
  for (const CallBase *Call : P.Barriers)
    Flushes += Heat.runs(*Call);
  LLVM_DEBUG(dbgs() << *P.Address << ": saves " << Saved << " accesses, for "
                    << Flushes << " write-backs\n");
  return Saved - Caution * FlushCost * Flushes;
}

static void remarkPromoted(const Promotable &P) {
  const Instruction *First = P.Accesses.front();
  OptimizationRemarkEmitter(First->getFunction(), /*BFI=*/nullptr).emit([&] {
    OptimizationRemark Remark(RemarkPassName, "Promoted", First);
    const Value *Base = P.Address->stripInBoundsConstantOffsets();
    Remark << "kept "
           << (isa<GlobalValue>(Base) ? ore::NV("Location", Base)
                                      : ore::NV("Location", "a location"))
           << " in a register across a loop of depth "
           << ore::NV("Depth", P.L->getLoopDepth());
    if (!P.Barriers.empty())
      Remark << ", but for " << ore::NV("Calls", P.Barriers.size())
             << " rare call(s)";
    return Remark;
  });
}

/// Takes each location in the outermost loop where it pays, while the nest of
/// loops has registers for it.
static std::vector<Promotable> choose(Function &F, FunctionAnalysisManager &FAM,
                                      Frequencies &Heat) {
  std::vector<Promotable> Found = findPromotable(F, FAM);
  if (Found.empty())
    return Found;
  const TargetTransformInfo &Target = FAM.getResult<TargetIRAnalysis>(F);
  unsigned Registers = Target.getNumberOfRegisters(
      Target.getRegisterClassForType(/*Vector=*/false));
  // A location takes two registers, for its value and its flag, and half of all
  // registers are left to the loop's own values.
  unsigned Limit = std::max(Registers / 4, 1U);
  std::vector<Promotable> Chosen;
  SmallPtrSet<const Instruction *, 16> Taken;
  SmallDenseMap<const Loop *, unsigned, 8> Used;
  for (Promotable &P : Found) {
    if (Taken.contains(P.Accesses.front()))
      continue;
    unsigned Live = 0;
    for (const Loop *L = P.L; L; L = L->getParentLoop())
      Live += Used.lookup(L);
    if (Live >= Limit || gainOf(P, Heat) <= 0) {
      remarkNotPromoted(
          P, Live >= Limit
                 ? "the loop has no register to spare"
                 : "the loop is left too often, or its calls are not rare");
      continue;
    }
    ++NumPromoted;
    remarkPromoted(P);
    ++Used[P.L];
    Taken.insert_range(P.Accesses);
    Chosen.push_back(std::move(P));
  }
  return Chosen;
}

PreservedAnalyses
layline::promoteLocations(Module &M, ModuleAnalysisManager &MAM,
                          function_ref<bool(const Function &)> Wanted,
                          EstimatorChoice KindOf) {
  auto &FAM = MAM.getResult<FunctionAnalysisManagerModuleProxy>(M).getManager();
  Frequencies Heat(M, KindOf);
  MapVector<Function *, std::vector<Promotable>> Plan;
  for (Function &F : make_filter_range(M, mayEstimate))
    if (Wanted(F))
      if (std::vector<Promotable> Chosen = choose(F, FAM, Heat);
          !Chosen.empty())
        Plan[&F] = std::move(Chosen);

  for (auto &[F, Chosen] : Plan) {
    promote(Chosen, *F, FAM);
    FAM.invalidate(*F, PreservedAnalyses::none());
    // The vectoriser needs the flags and the merged phis in canonical form.
    FunctionPassManager CleanUp;
    CleanUp.addPass(SimplifyCFGPass());
    CleanUp.addPass(InstCombinePass());
    CleanUp.run(*F, FAM);
  }
  return Plan.empty() ? PreservedAnalyses::all() : functionAnalysesPreserved();
}
