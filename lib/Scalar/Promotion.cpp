//===- Promotion.cpp - Keep memory in registers in loops ------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Scalar/Promotion.h"
#include "Promotable.h"
#include "layline/Estimate/Eligibility.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/BlockFrequencyInfo.h"
#include "llvm/Analysis/BranchProbabilityInfo.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/InstCombine/InstCombine.h"
#include "llvm/Transforms/Scalar/SimplifyCFG.h"

using namespace llvm;
using namespace layline;

/// Returns the accesses that \p P saves, less those that it adds.
static double gainOf(const Promotable &P, const BlockFrequencyInfo &BFI) {
  // A test and a store, and a load.
  constexpr double FlushCost = 3;
  // The estimate is often wrong, and a register is not free.
  constexpr double Caution = 1.5;
  auto Runs = [&](const BasicBlock *BB) -> double {
    return BFI.getBlockFreq(BB).getFrequency();
  };
  const BasicBlock *Header = P.L->getHeader();
  double Saved = 0, Flushes = 0;
  for (const Instruction *I : P.Accesses)
    Saved += Runs(I->getParent());
  for (const CallBase *Call : P.Barriers)
    Flushes += Runs(Call->getParent());
  for (const BasicBlock *From : predecessors(Header))
    if (!P.L->contains(From))
      Flushes += (BFI.getBlockFreq(From) *
                  BFI.getBPI()->getEdgeProbability(From, Header))
                     .getFrequency();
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
static std::vector<Promotable> choose(std::vector<Promotable> Found,
                                      const BlockFrequencyInfo &BFI,
                                      unsigned Registers) {
  // Each takes two, and half of all are left to the loop's own values.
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
    if (Live >= Limit || gainOf(P, BFI) <= 0) {
      remarkNotPromoted(
          P, Live >= Limit
                 ? "the loop has no register to spare"
                 : "the loop is left too often, or its calls are not rare");
      continue;
    }
    remarkPromoted(P);
    ++Used[P.L];
    Taken.insert_range(P.Accesses);
    Chosen.push_back(std::move(P));
  }
  return Chosen;
}

bool layline::promoteLocations(Module &M, FunctionAnalysisManager &FAM,
                               function_ref<bool(const Function &)> Wanted,
                               EstimatorChoice KindOf) {
  struct Work {
    std::vector<Promotable> Found;
    std::unique_ptr<BranchProbabilityInfo> Probabilities;
  };
  MapVector<Function *, Work> Functions;
  for (Function &F : make_filter_range(M, mayEstimate))
    if (Wanted(F))
      if (std::vector<Promotable> Found = findPromotable(F, FAM);
          !Found.empty())
        Functions[&F] = {std::move(Found),
                         std::make_unique<BranchProbabilityInfo>(
                             F, FAM.getResult<LoopAnalysis>(F))};
  if (Functions.empty())
    return false;

  // The guesses stay out of the IR, where they would steer the optimiser.
  auto Estimator = [&](const Function &F) {
    return Functions.contains(const_cast<Function *>(&F)) ? KindOf(F)
                                                          : EstimatorKind::LLVM;
  };
  predictModule(M, Estimator, [&](Instruction &I, const Prediction &P) {
    if (!I.isTerminator())
      return;
    SmallVector<BranchProbability, 2> Edges;
    for (double Share : P.Probabilities)
      Edges.push_back(BranchProbability::getRaw(
          Share * BranchProbability::getDenominator()));
    BranchProbability::normalizeProbabilities(Edges.begin(), Edges.end());
    Functions[I.getFunction()].Probabilities->setEdgeProbability(I.getParent(),
                                                                 Edges);
  });

  bool Changed = false;
  for (auto &[F, Own] : Functions) {
    const TargetTransformInfo &Target = FAM.getResult<TargetIRAnalysis>(*F);
    std::vector<Promotable> Chosen =
        choose(std::move(Own.Found),
               BlockFrequencyInfo(*F, *Own.Probabilities,
                                  FAM.getResult<LoopAnalysis>(*F)),
               Target.getNumberOfRegisters(
                   Target.getRegisterClassForType(/*Vector=*/false)));
    if (Chosen.empty())
      continue;
    promote(Chosen, *F, FAM);
    FAM.invalidate(*F, PreservedAnalyses::none());
    // Branches that only held a store become selects before the vectoriser.
    FunctionPassManager CleanUp;
    CleanUp.addPass(SimplifyCFGPass());
    CleanUp.addPass(InstCombinePass());
    CleanUp.run(*F, FAM);
    Changed = true;
  }
  return Changed;
}
