//===- Plugin.cpp - Register Layline's passes with the host ---------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MachinePipeline.h"
#include "Options.h"
#include "layline/CodeGen/PlacementPass.h"
#include "layline/Estimate/EstimatePass.h"
#include "llvm/CodeGen/Passes.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/IR/Module.h"
#include "llvm/PassInfo.h"
#include "llvm/PassRegistry.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Plugins/PassPlugin.h"
#include "llvm/Target/RegisterTargetPassConfigCallback.h"

using namespace llvm;
using namespace layline;

/// Lets a pipeline's text name \p PassT.
template <typename ManagerT, typename PassT, typename OptionsT>
static void registerName(PassBuilder &PB, OptionsT (*Options)()) {
  PB.registerPipelineParsingCallback(
      [=](StringRef Name, ManagerT &Manager,
          ArrayRef<PassBuilder::PipelineElement>) {
        if (Name != PassT::Argument)
          return false;
        Manager.addPass(PassT(Options()));
        return true;
      });
  if (auto *Callbacks = PB.getPassInstrumentationCallbacks())
    Callbacks->addClassToPassName(PassT::name(), PassT::Argument);
}

static void registerPasses(PassBuilder &PB) {
  registerName<ModulePassManager, EstimatePass>(PB, estimatorOption);
  registerName<MachineFunctionPassManager, PlacementPass>(PB, placementOptions);

  auto WantsEvidence = [](OptimizationLevel Level) {
    return Level != OptimizationLevel::O0 && !Level.isOptimizingForSize() &&
           estimatorOption() == EstimatorKind::Learned;
  };
  PB.registerPipelineStartEPCallback(
      [=](ModulePassManager &Manager, OptimizationLevel Level) {
        if (WantsEvidence(Level))
          Manager.addPass(NoteHintsPass());
      });
  PB.registerPipelineEarlySimplificationEPCallback(
      [=](ModulePassManager &Manager, OptimizationLevel Level,
          ThinOrFullLTOPhase) {
        if (WantsEvidence(Level))
          Manager.addPass(EarlyEvidencePass());
      });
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
static void extendBackEnd(TargetMachine &TM, legacy::PassManagerBase &,
                          TargetPassConfig *Config) {
  if (TM.getOptLevel() == CodeGenOptLevel::None)
    return;
  // The first pass of every back end. All that follow see our weights.
  if (const PassInfo *First = PassRegistry::getPassRegistry()->getPassInfo(
          StringRef("pre-isel-intrinsic-lowering")))
    Config->insertPass(First->getTypeInfo(), &EstimateLegacyPass::ID);
  Config->insertPass(&MachineBlockPlacementID, &PlacementLegacyPass::ID);
}

namespace {
/// Registers a legacy pass that is built from the options of the moment.
template <typename LegacyT, typename PassT, auto Options>
struct LegacyRegistration : PassInfo {
  LegacyRegistration()
      : PassInfo(
            LegacyT::Name, PassT::Argument, &LegacyT::ID,
            []() -> Pass * { return new LegacyT(Options()); },
            /*isCFGOnly=*/false, /*is_analysis=*/false) {
    PassRegistry::getPassRegistry()->registerPass(*this);
  }
};
} // namespace

static LegacyRegistration<EstimateLegacyPass, EstimatePass, estimatorOption>
    EstimateRegistration;
static LegacyRegistration<PlacementLegacyPass, PlacementPass, placementOptions>
    PlacementRegistration;
static RegisterTargetPassConfigCallback BackEndHook(extendBackEnd);

extern "C" LLVM_ATTRIBUTE_VISIBILITY_DEFAULT PassPluginLibraryInfo
llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "Layline", LAYLINE_VERSION, registerPasses,
          runBeforeCodeGen};
}
