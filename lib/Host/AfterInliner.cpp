//===- AfterInliner.cpp - Run passes after LLVM's last inliner ------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Host/AfterInliner.h"
#include "layline/Host/Adaptors.h"
#include "layline/Support/Eligibility.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace layline;

/// Named metadata, in a module that awaits its ThinLTO back end.
static constexpr StringLiteral DueMetadata = "layline.link.v1";

static bool takeMark(Module &M) {
  NamedMDNode *Mark = M.getNamedMetadata(DueMetadata);
  if (Mark)
    Mark->eraseFromParent();
  return Mark;
}

namespace {
struct MarkPass : host::NamedPass<MarkPass> {
  static constexpr StringLiteral Name = "layline-await-link";
  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    if (isSupportedTarget(M.getTargetTriple()))
      M.getOrInsertNamedMetadata(DueMetadata);
    return PreservedAnalyses::all();
  }
};

struct Postponed {
  ModulePassManager Passes;
  /// Set while the passes are due.
  ModuleAnalysisManager *MAM = nullptr;
};

struct PostponePass : host::NamedPass<PostponePass> {
  static constexpr StringLiteral Name = "layline-postpone";
  explicit PostponePass(std::shared_ptr<Postponed> Later)
      : Later(std::move(Later)) {}

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &MAM) {
    takeMark(M);
    Later->MAM = &MAM;
    return PreservedAnalyses::all();
  }

  /// A printed pipeline has the passes here, where it can run them.
  // NOLINTNEXTLINE(*-shadowing-*)
  void printPipeline(raw_ostream &OS,
                     function_ref<StringRef(StringRef)> NameOf) {
    Later->Passes.printPipeline(OS, NameOf);
  }

  std::shared_ptr<Postponed> Later;
};

struct UnmarkPass : host::NamedPass<UnmarkPass> {
  static constexpr StringLiteral Name = "layline-no-link";
  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    takeMark(M);
    return PreservedAnalyses::all();
  }
};
} // namespace

/// Runs \p Passes before the first pass after \p PM whose name holds \p Next.
static void postpone(PassBuilder &PB, ModulePassManager &PM, StringRef Next,
                     ModulePassManager Passes) {
  PassInstrumentationCallbacks *Callbacks =
      PB.getPassInstrumentationCallbacks();
  if (!Callbacks)
    return;
  auto Later = std::make_shared<Postponed>(Postponed{std::move(Passes)});
  PM.addPass(PostponePass(Later));
  Callbacks->registerBeforeNonSkippedPassCallback([=](StringRef Name,
                                                      Any Unit) {
    if (Later->MAM && Name.contains(Next))
      Later->Passes.run(const_cast<Module &>(*any_cast<const Module *>(Unit)),
                        *std::exchange(Later->MAM, nullptr));
  });
}

void host::runAfterInliner(PassBuilder &PB, PipelineMaker Make) {
  registerNames<ModulePassManager, MarkPass, UnmarkPass>(PB);
  PB.registerPipelineEarlySimplificationEPCallback(
      [&PB, Make](ModulePassManager &PM, OptimizationLevel Level,
                  ThinOrFullLTOPhase Phase) {
        if (Level == OptimizationLevel::O0)
          return;
        if (Phase == ThinOrFullLTOPhase::ThinLTOPreLink)
          PM.addPass(MarkPass());
        else if (Phase == ThinOrFullLTOPhase::ThinLTOPostLink)
          postpone(PB, PM, "EliminateAvailableExternally",
                   Make(Level, /*IsLink=*/true));
      });
  PB.registerOptimizerEarlyEPCallback([Make](ModulePassManager &PM,
                                             OptimizationLevel Level,
                                             ThinOrFullLTOPhase Phase) {
    if (Level == OptimizationLevel::O0 || Phase != ThinOrFullLTOPhase::None)
      return;
    // The machine code of a fat object is made from its bitcode.
    PM.addPass(UnmarkPass());
    PM.addPass(Make(Level, /*IsLink=*/false));
  });
  PB.registerFullLinkTimeOptimizationEarlyEPCallback(
      [&PB, Make](ModulePassManager &PM, OptimizationLevel Level) {
        // Below this, a full link does not inline.
        if (Level.getSpeedupLevel() > 1)
          postpone(PB, PM, "GlobalsAA", Make(Level, /*IsLink=*/true));
      });
}

bool host::runIfStillDue(Module &M, const TargetMachine *TM,
                         PipelineMaker Make) {
  if (!takeMark(M) || !TM || TM->getOptLevel() < CodeGenOptLevel::Default)
    return false;
  LoopAnalysisManager LAM;
  FunctionAnalysisManager FAM;
  CGSCCAnalysisManager CGAM;
  ModuleAnalysisManager MAM;
  PassBuilder PB(const_cast<TargetMachine *>(TM));
  PB.registerLoopAnalyses(LAM);
  PB.registerFunctionAnalyses(FAM);
  PB.registerCGSCCAnalyses(CGAM);
  PB.registerModuleAnalyses(MAM);
  PB.crossRegisterProxies(LAM, FAM, CGAM, MAM);
  bool IsO3 = TM->getOptLevel() == CodeGenOptLevel::Aggressive;
  Make(IsO3 ? OptimizationLevel::O3 : OptimizationLevel::O2, /*IsLink=*/true)
      .run(M, MAM);
  return true;
}
