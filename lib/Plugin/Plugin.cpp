//===- Plugin.cpp - Register Layline's passes with the host ---------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A pass here is a name, and a call to the library whose header describes it.
//
//===----------------------------------------------------------------------===//

#include "Options.h"
#include "layline/CodeGen/FunctionOrder.h"
#include "layline/CodeGen/Marker.h"
#include "layline/Estimate/Frequency/BeforeInlining.h"
#include "layline/Estimate/Rules/Hints.h"
#include "layline/Host/Adaptors.h"
#include "layline/Host/DebugAfterLabels.h"
#include "layline/Host/HostOptions.h"
#include "layline/Host/KeepMoves.h"
#include "layline/Host/LinkCheck.h"
#include "layline/Host/Loading.h"
#include "layline/Host/LogicalSelects.h"
#include "layline/Host/MachinePipeline.h"
#include "layline/Steering/Pipeline.h"
#include "layline/Steering/RareCallAdvisor.h"
#include "layline/Steering/SaveCost.h"
#include "layline/Support/Errors.h"
#include "layline/Support/Reasons.h"
#include "layline/Transforms/Division.h"
#include "layline/Tuning/Cost/Recorder.h"
#include "layline/Tuning/Sequence/Gates.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/Plugins/PassPlugin.h"
#include "llvm/Target/RegisterTargetPassConfigCallback.h"

using namespace llvm;
using namespace layline;
using namespace layline::host;
using Level = OptimizationLevel;
using Phase = ThinOrFullLTOPhase;

namespace {
/// One of the options, as a function that the libraries can ask.
template <auto Member> auto optionOf(const Function &F) {
  return optionsOf(F).*Member;
}
constexpr auto &EstimatorOf = optionOf<&FunctionOptions::Estimator>;
constexpr auto &InlinesIn = optionOf<&FunctionOptions::Inline>;
constexpr SteeringOptions Steering = {
    EstimatorOf, optionOf<&FunctionOptions::Growth>, InlinesIn,
    optionOf<&FunctionOptions::Promote>, optionOf<&FunctionOptions::CopyLoops>};

bool hasOurWeights(const Function &F) {
  return EstimatorOf(F) != EstimatorKind::LLVM && mayEstimate(F);
}

bool isBuilt(const Function &F) {
  return !F.isDeclaration() && !whyOff(F) && !favoursSize(F) &&
         !optionsOf(F).IsStock;
}

struct PreparePass : NamedPass<PreparePass> {
  static constexpr StringLiteral Name = "layline-prepare";
  explicit PreparePass(PassBuilder &PB) : PB(&PB) {}
  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    GlobalOptions Options = globalOptions();
    reportFirstError(
        M, applyControls(M, Options.Controls, /*IsFromFrontEnd=*/true));
    reportFirstError(M, checkSequences(Options.GivenSequence, M, *PB));
    if (auto Path = Options.SequenceTablePath)
      reportFirstError(M, readTable(*Path, *PB).takeError());
    storeOptions(M);
    if (Options.Detail == CostDetail::Loops)
      askForReasons(M);
    prepareForEstimate(M, EstimatorOf);
    return PreservedAnalyses::none();
  }
  PassBuilder *PB;
};

struct EvidencePass : NamedPass<EvidencePass> {
  static constexpr StringLiteral Name = "layline-evidence";
  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    return estimateBeforeInlining(M, EstimatorOf);
  }
};

struct LinkCheckPass : NamedPass<LinkCheckPass> {
  static constexpr StringLiteral Name = "layline-lto-warning";
  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    if (any_of(M, isBuilt))
      addLinkCheck(M, globalOptions().LinkerHasPlugin);
    return PreservedAnalyses::none();
  }
};

struct ChoosePass : SequenceChooser {
  explicit ChoosePass(PassBuilder &PB)
      : SequenceChooser(globalOptions().SequenceTablePath.value_or(""),
                        globalOptions().HasEffort, PB) {}
};

struct EstimatePass : BackEndPass {
  static constexpr StringLiteral Name = "layline-estimate";
  bool run(Module &M, const TargetMachine *TM) {
    // Under llc, no PreparePass has run.
    GlobalOptions Options = globalOptions();
    reportFirstError(
        M, applyControls(M, Options.Controls, /*IsFromFrontEnd=*/false));
    reportFirstError(M, checkSkipped(Options.GivenSequence, M));
    steerIfStillDue(M, TM, Steering);
    dropPretendedWeights(M);
    estimateModule(M, EstimatorOf);
    storeOptions(M);
    if (TM)
      leaveMarker(M, *TM, LAYLINE_VERSION, [](const Function &F) {
        return isBuilt(F) && optionsOf(F).Mark;
      });
    for_each(make_filter_range(M, hasOurWeights), unweighLogicalSelects);
    return true;
  }
};

struct OrderPass : BackEndPass {
  static constexpr StringLiteral Name = "layline-function-order";
  bool run(Module &M, const TargetMachine *TM) {
    return any_of(M, optionOf<&FunctionOptions::OrderFunctions>) &&
           orderFunctions(M, TM);
  }
};

struct DividePass : BackEndPass {
  static constexpr StringLiteral Name = "layline-division";
  bool run(Module &M, const TargetMachine *) {
    return expandDivisions(M, optionOf<&FunctionOptions::Divide>,
                           globalOptions().DivideAlways);
  }
};

struct MovesPass : BackEndPass {
  static constexpr StringLiteral Name = "layline-keep-moves";
  bool run(MachineFunction &MF, ProfileSummaryInfo *) {
    return hasOurWeights(MF.getFunction()) && keepUnpredictableMoves(MF);
  }
};

struct LabelsPass : BackEndPass {
  static constexpr StringLiteral Name = "layline-labels-first";
  bool run(MachineFunction &MF, ProfileSummaryInfo *) {
    const Function &F = MF.getFunction();
    return F.getSubprogram() && hasOurWeights(F) && moveDebugAfterLabels(MF);
  }
};

struct BeginSaveCostPass : BackEndPass {
  static constexpr StringLiteral Name = "layline-begin-save-cost";
  static constexpr bool IsPassive = true;
  bool run(MachineFunction &MF, ProfileSummaryInfo *) {
    const Function &F = MF.getFunction();
    beginSaveCost(optionsOf(F).PriceSaves ? saveCostOf(F) : 0);
    return false;
  }
};

struct EndSaveCostPass : BeginSaveCostPass {
  static constexpr StringLiteral Name = "layline-end-save-cost";
  bool run(MachineFunction &, ProfileSummaryInfo *) { // NOLINT(*-shadowing-*)
    endSaveCost();
    return false;
  }
};

struct PrePlacePass : BackEndPass {
  static constexpr StringLiteral Name = "layline-pre-place";
  bool run(MachineFunction &MF, ProfileSummaryInfo *) {
    return preparePlacement(MF, optionsOf(MF.getFunction()).Placement);
  }
};

struct PlacePass : BackEndPass {
  static constexpr StringLiteral Name = "layline-place";
  bool run(MachineFunction &MF, ProfileSummaryInfo *PSI) {
    return Placer.run(MF, optionsOf(MF.getFunction()).Placement, PSI);
  }
  BlockPlacer Placer;
};

struct CostPass : BackEndPass {
  static constexpr StringLiteral Name = "layline-cost";
  static constexpr bool IsPassive = true;
  bool run(MachineFunction &MF, ProfileSummaryInfo *) {
    Costs.add(MF, globalOptions().Detail);
    return false;
  }
  // NOLINTNEXTLINE(*-shadowing-*)
  void finish(Module &M) {
    reportFirstError(M, Costs.write(globalOptions().CostFile));
  }
  CostRecorder Costs;
};
} // namespace

static void extendOptimiser(PassBuilder &PB) {
  if (!userSetsInliner()) // Ours would replace the user's advisor.
    PB.registerAnalysisRegistrationCallback(registerRareCallAdvisor<InlinesIn>);
  PB.registerPipelineStartEPCallback([&PB](ModulePassManager &PM, Level L) {
    if (L != Level::O0)
      PM.addPass(PreparePass(PB));
  });
  // Variables are in registers, and nothing is inlined yet.
  PB.registerPipelineEarlySimplificationEPCallback(
      [](ModulePassManager &PM, Level L, Phase P) {
        if (L != Level::O0 && P != Phase::ThinLTOPostLink)
          PM.addPass(EvidencePass());
      });
  PB.registerOptimizerLastEPCallback(
      [](ModulePassManager &PM, Level L, Phase P) {
        if (L != Level::O0 &&
            (P == Phase::ThinLTOPreLink || P == Phase::FullLTOPreLink))
          PM.addPass(LinkCheckPass());
      });
  // A function's calls are inlined, and it is not simplified yet.
  PB.registerCGSCCOptimizerLateEPCallback([&PB](CGSCCPassManager &PM, Level L) {
    if (L != Level::O0 && globalOptions().SequenceTablePath)
      PM.addPass(createCGSCCToFunctionPassAdaptor(ChoosePass(PB)));
  });
  registerSteering(PB, Steering);
  PB.registerVectorizerStartEPCallback([&PB](FunctionPassManager &PM, Level L) {
    if (L != Level::O0)
      PM.addPass(AddedPasses(PB));
  });
  if (auto *Callbacks = PB.getPassInstrumentationCallbacks())
    registerSkipping(*Callbacks);
}

static void extendBackEnd(TargetMachine &TM, legacy::PassManagerBase &PM,
                          TargetPassConfig *Config) {
  PM.add(createLinkCheckRemover());
  if (!globalOptions().CostFile.empty())
    insert<CostPass>(*Config, BackEndPoint::End);
  if (TM.getOptLevel() == CodeGenOptLevel::None)
    return;
  PM.add(createSkippingPass(optionOf<&FunctionOptions::Skip>));
  insert<EstimatePass, OrderPass, DividePass>(*Config, BackEndPoint::Start);
  insert<MovesPass>(*Config, BackEndPoint::AfterSelection);
  insert<LabelsPass>(*Config, BackEndPoint::BeforeSinking);
  insert<BeginSaveCostPass>(*Config, BackEndPoint::BeforeRegisterAllocation);
  insert<EndSaveCostPass>(*Config, BackEndPoint::AfterRegisterAllocation);
  insert<PrePlacePass>(*Config, BackEndPoint::BeforeBranchFolding);
  insert<PlacePass>(*Config, BackEndPoint::AfterBlockPlacement);
}

static void registerPasses(PassBuilder &PB) {
  if (knowsPass(PB, PreparePass::Name)) // It was given the plugin twice.
    return;
  registerNames<ModulePassManager, PreparePass, EvidencePass, LinkCheckPass,
                NewModulePass<EstimatePass>, NewModulePass<OrderPass>,
                NewModulePass<DividePass>>(PB);
  registerNames<FunctionPassManager, ChoosePass, AddedPasses>(PB);
  registerNames<MachineFunctionPassManager, NewMachinePass<PrePlacePass>,
                NewMachinePass<PlacePass>>(PB);
  extendOptimiser(PB);
}

static PassPluginLibraryInfo load() {
  requireOurRelease();
  PassPluginLibraryInfo Info{LLVM_PLUGIN_API_VERSION, "Layline",
                             LAYLINE_VERSION};
  if (isSecondCopy())
    return Info;
  registerOptions();
  registerLegacyNames<EstimatePass, OrderPass, DividePass, MovesPass,
                      LabelsPass, BeginSaveCostPass, EndSaveCostPass,
                      PrePlacePass, PlacePass, CostPass>();
  static RegisterTargetPassConfigCallback Hook(extendBackEnd);
  Info.RegisterPassBuilderCallbacks = registerPasses;
  Info.PreCodeGenCallback = takeOverFromLLC<registerPasses>;
  return Info;
}

extern "C" LLVM_ATTRIBUTE_VISIBILITY_DEFAULT PassPluginLibraryInfo
llvmGetPassPluginInfo() {
  static const PassPluginLibraryInfo Info = load();
  return Info;
}
