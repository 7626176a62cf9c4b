//===- Passes.cpp - Layline, as passes of both managers -------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Passes.h"
#include "Options.h"
#include "layline/CodeGen/FunctionOrder.h"
#include "layline/CodeGen/SaveCost.h"
#include "layline/Estimate/Branches/Detail.h"
#include "layline/Estimate/Features/EarlyEvidence.h"
#include "layline/Estimate/Frequency/RareCalls.h"
#include "layline/Estimate/Rules/Hints.h"
#include "layline/Steering/Inlining.h"
#include "layline/Support/Eligibility.h"
#include "layline/Transforms/Division.h"
#include "layline/Transforms/Promotion.h"
#include "llvm/Analysis/ProfileSummaryInfo.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/IPO/GlobalDCE.h"

using namespace llvm;
using namespace layline;

static void applyUserControls(Module &M) {
  // This runs twice in a compilation, and one report of an error is enough.
  if (M.getContext().getDiagHandlerPtr()->HasErrors ||
      !isSupportedTarget(M.getTargetTriple()))
    return;
  if (Error E = applyControls(M, controlOptions()))
    M.getContext().emitError("layline: " + toString(std::move(E)));
}

static bool usesLearnedEstimator(const Module &M) {
  return any_of(M, [](const Function &F) {
    return mayEstimate(F) && estimatorOption(F) == EstimatorKind::Learned;
  });
}

PreservedAnalyses PreparePass::run(Module &M, ModuleAnalysisManager &) {
  applyUserControls(M);
  storeOptions(M);
  if (usesLearnedEstimator(M))
    noteExpectedValues(M);
  return PreservedAnalyses::none();
}

PreservedAnalyses EarlyEvidencePass::run(Module &M, ModuleAnalysisManager &) {
  if (!usesLearnedEstimator(M))
    return PreservedAnalyses::all();
  bool AddedWeights = forwardHints(M);
  recordEarlyEvidence(M);
  if (sequencesOption())
    markRareCalls(M, estimatorOption);
  return AddedWeights ? PreservedAnalyses::none() : PreservedAnalyses::all();
}

PreservedAnalyses LTOWarningPass::run(Module &M, ModuleAnalysisManager &) {
  if (!isSupportedTarget(M.getTargetTriple()))
    return PreservedAnalyses::all();
  M.getContext().diagnose(DiagnosticInfoGeneric(
      "layline: with -flto the linker generates the code, and -fpass-plugin "
      "does not reach it. Link with -fuse-ld=lld "
      "-Wl,--load-pass-plugin=PATH/libLayline.so and compile with -Xclang "
      "-mllvm -Xclang -layline-lto, or use --config "
      "PREFIX/share/layline/layline-lto.cfg for both",
      DS_Warning));
  return PreservedAnalyses::all();
}

static FunctionAnalysisManager &functionAnalyses(Module &M,
                                                 ModuleAnalysisManager &MAM) {
  return MAM.getResult<FunctionAnalysisManagerModuleProxy>(M).getManager();
}

/// For a pass that has invalidated each function that it changed.
static PreservedAnalyses allOfFunctions() {
  PreservedAnalyses Kept =
      PreservedAnalyses::allInSet<AllAnalysesOn<Function>>();
  Kept.preserve<FunctionAnalysisManagerModuleProxy>();
  return Kept;
}

PreservedAnalyses InliningPass::run(Module &M, ModuleAnalysisManager &MAM) {
  if (!inlineHotCalls(M, functionAnalyses(M, MAM), Level, steerInliningOption,
                      estimatorOption))
    return PreservedAnalyses::all();
  // A callee may have lost its last call.
  PreservedAnalyses Kept = GlobalDCEPass().run(M, MAM);
  Kept.intersect(allOfFunctions());
  return Kept;
}

PreservedAnalyses PromotionPass::run(Module &M, ModuleAnalysisManager &MAM) {
  return promoteLocations(M, functionAnalyses(M, MAM), promoteOption,
                          estimatorOption)
             ? allOfFunctions()
             : PreservedAnalyses::all();
}

/// Under llc no optimiser has run, so the controls are applied here too.
static void estimate(Module &M) {
  applyUserControls(M);
  dropPretendedWeights(M);
  if (detailOption())
    recordDetail(M);
  estimateModule(M, estimatorOption);
}

PreservedAnalyses EstimatePass::run(Module &M, ModuleAnalysisManager &) {
  estimate(M);
  return PreservedAnalyses::none();
}

bool EstimateLegacyPass::runOnModule(Module &M) {
  if (skipModule(M))
    return false;
  estimate(M);
  return true;
}

bool FunctionOrderLegacyPass::runOnModule(Module &M) {
  return any_of(M, orderFunctionsOption) && !skipModule(M) &&
         orderFunctions(M, TM);
}

bool DivisionLegacyPass::runOnModule(Module &M) {
  return !skipModule(M) &&
         expandDivisions(M, TM, divideOption, divideAlwaysOption());
}

bool PreparePlacementLegacyPass::runOnMachineFunction(MachineFunction &MF) {
  const Function &F = MF.getFunction();
  return !skipFunction(F) && preparePlacement(MF, placementOptions(F));
}

static thread_local std::optional<SaveCostLease> Lease;

void LeaseLegacyPass::getAnalysisUsage(AnalysisUsage &AU) const {
  AU.setPreservesAll();
  MachineFunctionPass::getAnalysisUsage(AU);
}

bool LeaseLegacyPass::runOnMachineFunction(MachineFunction &MF) {
  const Function &F = MF.getFunction();
  Lease.emplace(*hostSaveCost(),
                priceSavesOption(F) && mayEstimate(F) ? SaveCost : 0);
  return false;
}

bool EndLeaseLegacyPass::runOnMachineFunction(MachineFunction &) {
  Lease.reset();
  return false;
}

PreservedAnalyses PlacementPass::run(MachineFunction &MF,
                                     MachineFunctionAnalysisManager &MFAM) {
  Function &F = MF.getFunction();
  auto *PSI = MFAM.getResult<ModuleAnalysisManagerMachineFunctionProxy>(MF)
                  .getCachedResult<ProfileSummaryAnalysis>(*F.getParent());
  return Placer.run(MF, placementOptions(F), PSI)
             ? getMachineFunctionPassPreservedAnalyses()
             : PreservedAnalyses::all();
}

void PlacementLegacyPass::getAnalysisUsage(AnalysisUsage &AU) const {
  AU.addRequired<ProfileSummaryInfoWrapperPass>();
  MachineFunctionPass::getAnalysisUsage(AU);
}

bool PlacementLegacyPass::runOnMachineFunction(MachineFunction &MF) {
  const Function &F = MF.getFunction();
  // The placer turns optnone away itself, with a remark; this is -opt-bisect.
  if (!F.hasOptNone() && skipFunction(F))
    return false;
  return Placer.run(MF, placementOptions(F),
                    &getAnalysis<ProfileSummaryInfoWrapperPass>().getPSI());
}
