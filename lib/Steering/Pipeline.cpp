//===- Pipeline.cpp - The passes that follow LLVM's inliner ---------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Steering/Pipeline.h"
#include "layline/Host/Adaptors.h"
#include "layline/Host/AfterInliner.h"
#include "layline/Steering/HotLoops.h"
#include "layline/Steering/Inlining.h"
#include "layline/Transforms/Promotion.h"

using namespace llvm;
using namespace layline;
using Phase = ThinOrFullLTOPhase;

namespace {
struct Setting {
  GrowthChoices choices(SteeringOptions::Of<bool> Wanted) const {
    return {*Wanted, *Options.Growth, *Options.Estimator, Growth};
  }

  SteeringOptions Options;
  unsigned Growth = UsualGrowth;
};

struct InliningPass : host::NamedPass<InliningPass>, Setting {
  static constexpr StringLiteral Name = "layline-inline";
  explicit InliningPass(const Setting &S) : Setting(S) {}
  PreservedAnalyses run(Module &M, ModuleAnalysisManager &MAM) {
    return inlineHotCalls(M, MAM, choices(Options.Inline));
  }
};

struct ImportsPass : host::NamedPass<ImportsPass>, Setting {
  static constexpr StringLiteral Name = "layline-mark-imports";
  explicit ImportsPass(const Setting &S) : Setting(S) {}
  PreservedAnalyses run(Module &M, ModuleAnalysisManager &MAM) {
    return markHotImports(M, MAM, choices(Options.Inline));
  }
};

struct PromotionPass : host::NamedPass<PromotionPass>, Setting {
  static constexpr StringLiteral Name = "layline-promote";
  explicit PromotionPass(const Setting &S) : Setting(S) {}
  PreservedAnalyses run(Module &M, ModuleAnalysisManager &MAM) {
    return promoteLocations(M, MAM, *Options.Promote, *Options.Estimator);
  }
};

struct LoopsPass : host::NamedPass<LoopsPass>, Setting {
  static constexpr StringLiteral Name = "layline-copy-loops";
  explicit LoopsPass(const Setting &S) : Setting(S) {}
  PreservedAnalyses run(Module &M, ModuleAnalysisManager &MAM) {
    return copyHotLoops(M, MAM, choices(Options.CopyLoops));
  }
};
} // namespace

static host::PipelineMaker pipelineFor(const SteeringOptions &Options) {
  return [Options](OptimizationLevel Level, Phase P) {
    Setting S{Options, defaultGrowth(Level, P)};
    ModulePassManager PM;
    if (P == Phase::ThinLTOPreLink) {
      PM.addPass(ImportsPass(S));
      return PM;
    }
    PM.addPass(InliningPass(S));
    PM.addPass(PromotionPass(S));
    PM.addPass(LoopsPass(S));
    return PM;
  };
}

void layline::registerSteering(PassBuilder &PB,
                               const SteeringOptions &Options) {
  host::registerNames<ModulePassManager, InliningPass, ImportsPass,
                      PromotionPass, LoopsPass>(PB, Setting{Options});
  host::runAfterInliner(PB, pipelineFor(Options));
}

void layline::steerIfStillDue(Module &M, const TargetMachine *TM,
                              const SteeringOptions &Options) {
  host::runIfStillDue(M, TM, pipelineFor(Options));
}
