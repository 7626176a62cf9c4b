//===- Plugin.cpp - Register Layline's passes with the host ---------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CostPasses.h"
#include "MachinePipeline.h"
#include "Options.h"
#include "Passes.h"
#include "SequencePasses.h"
#include "llvm/CodeGen/Passes.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Plugins/PassPlugin.h"
#include "llvm/Target/RegisterTargetPassConfigCallback.h"

using namespace llvm;
using namespace layline;

/// Lets a pipeline's text name \p PassT.
template <typename ManagerT, typename PassT>
static void registerName(PassBuilder &PB) {
  PB.registerPipelineParsingCallback(
      [](StringRef Name, ManagerT &Manager,
         ArrayRef<PassBuilder::PipelineElement>) {
        if (Name != PassT::Argument)
          return false;
        Manager.addPass(PassT());
        return true;
      });
  if (auto *Callbacks = PB.getPassInstrumentationCallbacks())
    Callbacks->addClassToPassName(PassT::name(), PassT::Argument);
}

static void registerPasses(PassBuilder &PB) {
  registerName<ModulePassManager, EstimatePass>(PB);
  registerName<ModulePassManager, InliningPass>(PB);
  registerName<ModulePassManager, PromotionPass>(PB);
  registerName<MachineFunctionPassManager, PlacementPass>(PB);

  PB.registerPipelineStartEPCallback(
      [](ModulePassManager &Manager, OptimizationLevel Level) {
        if (Level != OptimizationLevel::O0)
          Manager.addPass(PreparePass());
      });
  PB.registerPipelineEarlySimplificationEPCallback(
      [](ModulePassManager &Manager, OptimizationLevel Level,
         ThinOrFullLTOPhase Phase) {
        // After a thin link, the evidence is there already.
        if (Level == OptimizationLevel::O0 ||
            Phase == ThinOrFullLTOPhase::ThinLTOPostLink)
          return;
        Manager.addPass(EarlyEvidencePass());
        if (Phase != ThinOrFullLTOPhase::None && !linkerHasPlugin())
          Manager.addPass(LTOWarningPass());
      });
  // Behind the inliner and LICM, and in time for the vectoriser.
  PB.registerOptimizerEarlyEPCallback([](ModulePassManager &Manager,
                                         OptimizationLevel Level,
                                         ThinOrFullLTOPhase Phase) {
    if (Level == OptimizationLevel::O0)
      return;
    // Before a link, LLVM has not done all of its own inlining.
    if (Phase == ThinOrFullLTOPhase::None ||
        Phase == ThinOrFullLTOPhase::ThinLTOPostLink)
      Manager.addPass(InliningPass(Level));
    Manager.addPass(PromotionPass());
  });
  // A full link offers no earlier place behind its inliner.
  PB.registerFullLinkTimeOptimizationLastEPCallback(
      [](ModulePassManager &Manager, OptimizationLevel Level) {
        if (Level.getSpeedupLevel() > 1)
          Manager.addPass(InliningPass(Level));
      });
  registerSequences(PB);
}

/// Takes over from llc when its -passes names one of ours.
static bool runBeforeCodeGen(Module &M, TargetMachine &TM, CodeGenFileType,
                             raw_pwrite_stream &OS) {
  std::string Pipeline = hostPassPipeline();
  if (!StringRef(Pipeline).contains("layline-"))
    return false;
  // Not emitError: llc would then exit and leave its output file behind.
  if (Error E = runMachinePipeline(M, TM, Pipeline, registerPasses, OS))
    reportFatalUsageError(std::move(E));
  return true;
}

/// Code generation in clang, llc and lld runs on the legacy manager.
static void extendBackEnd(TargetMachine &TM, legacy::PassManagerBase &Manager,
                          TargetPassConfig *Config) {
  // The first pass behind the target's last changes to the code.
  if (!costFileOption().empty())
    Config->insertPass(&FuncletLayoutID, new CostLegacyPass());
  if (TM.getOptLevel() == CodeGenOptLevel::None)
    return;
  Manager.add(new GateLegacyPass());
  // The first pass of every back end. All that follow see our weights.
  if (const PassInfo *First = PassRegistry::getPassRegistry()->getPassInfo(
          StringRef("pre-isel-intrinsic-lowering")))
    Config->insertPass(First->getTypeInfo(), &EstimateLegacyPass::ID);
  Config->insertPass(&EstimateLegacyPass::ID, new FunctionOrderLegacyPass(TM));
  Config->insertPass(&EstimateLegacyPass::ID, new DivisionLegacyPass(TM));
  // SPARC's register windows save for nothing, and no other was measured.
  if (TM.getTargetTriple().isX86() && hostSaveCost()) {
    Config->insertPass(&RenameIndependentSubregsID, new LeaseLegacyPass());
    Config->insertPass(&VirtRegRewriterID, new EndLeaseLegacyPass());
  }
  // The pass just before branch folding.
  Config->insertPass(&MachineLateInstrsCleanupID,
                     new PreparePlacementLegacyPass());
  Config->insertPass(&MachineBlockPlacementID, &PlacementLegacyPass::ID);
}

static RegisterPass<EstimateLegacyPass>
    EstimateRegistration(EstimatePass::Argument, EstimateLegacyPass::Name);
static RegisterPass<PlacementLegacyPass>
    PlacementRegistration(PlacementPass::Argument, PlacementLegacyPass::Name);
static RegisterTargetPassConfigCallback BackEndHook(extendBackEnd);

extern "C" LLVM_ATTRIBUTE_VISIBILITY_DEFAULT PassPluginLibraryInfo
llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "Layline", LAYLINE_VERSION, registerPasses,
          runBeforeCodeGen};
}
