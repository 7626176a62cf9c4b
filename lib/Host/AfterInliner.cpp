//===- AfterInliner.cpp - Run passes after LLVM's last inliner ------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Host/AfterInliner.h"
#include "AnalysisManagers.h"
#include "layline/Host/Adaptors.h"
#include "layline/Support/Eligibility.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace layline;

/// Named metadata, in a module that awaits its ThinLTO back end.
static constexpr StringLiteral DueMetadata = "layline.link.v1";

static constexpr StringLiteral ThresholdAttribute = "function-inline-threshold";

void host::raiseThresholdInLink(CallBase &Call) {
  // LLVM stops adding up a callee at 2.5 times its usual threshold of 225,
  // unless remarks are on. Any more would make the code depend on those.
  Call.addFnAttr(Attribute::get(Call.getContext(), ThresholdAttribute, "560"));
}

/// Undoes what was done for the link. Returns true if the passes were due.
static bool takeMark(Module &M) {
  NamedMDNode *Mark = M.getNamedMetadata(DueMetadata);
  if (!Mark)
    return false;
  Mark->eraseFromParent();
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      if (auto *Call = dyn_cast<CallBase>(&I))
        Call->removeFnAttr(ThresholdAttribute);
  return true;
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

void host::runAfterInliner(PassBuilder &PB, const PipelineMaker &Make) {
  registerNames<ModulePassManager, MarkPass, UnmarkPass>(PB);
  PB.registerPipelineEarlySimplificationEPCallback(
      [&PB, Make](ModulePassManager &PM, OptimizationLevel Level,
                  ThinOrFullLTOPhase Phase) {
        if (Level == OptimizationLevel::O0)
          return;
        if (Phase == ThinOrFullLTOPhase::ThinLTOPreLink)
          PM.addPass(MarkPass());
        else if (Phase == ThinOrFullLTOPhase::ThinLTOPostLink)
          postpone(PB, PM, "EliminateAvailableExternally", Make(Level, Phase));
      });
  PB.registerOptimizerEarlyEPCallback([Make](ModulePassManager &PM,
                                             OptimizationLevel Level,
                                             ThinOrFullLTOPhase Phase) {
    if (Level == OptimizationLevel::O0)
      return;
    // The machine code of a fat object is made from its bitcode.
    if (Phase == ThinOrFullLTOPhase::None)
      PM.addPass(UnmarkPass());
    if (Phase == ThinOrFullLTOPhase::None ||
        Phase == ThinOrFullLTOPhase::ThinLTOPreLink)
      PM.addPass(Make(Level, Phase));
  });
  PB.registerFullLinkTimeOptimizationEarlyEPCallback(
      [&PB, Make](ModulePassManager &PM, OptimizationLevel Level) {
        // Below this, a full link does not inline.
        if (Level.getSpeedupLevel() > 1)
          postpone(PB, PM, "GlobalsAA",
                   Make(Level, ThinOrFullLTOPhase::FullLTOPostLink));
      });
}

void host::runIfStillDue(Module &M, const TargetMachine *TM,
                         const PipelineMaker &Make) {
  if (!takeMark(M) || !TM || TM->getOptLevel() < CodeGenOptLevel::Default)
    return;
  PassBuilder PB(const_cast<TargetMachine *>(TM));
  AnalysisManagers Analyses(PB);
  bool IsO3 = TM->getOptLevel() == CodeGenOptLevel::Aggressive;
  Make(IsO3 ? OptimizationLevel::O3 : OptimizationLevel::O2,
       ThinOrFullLTOPhase::ThinLTOPostLink)
      .run(M, Analyses.Modules);
}
