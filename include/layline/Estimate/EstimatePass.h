//===- EstimatePass.h - Estimation under both managers ----------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_ESTIMATE_ESTIMATEPASS_H
#define LAYLINE_ESTIMATE_ESTIMATEPASS_H

#include "layline/Estimate/EarlyEvidence.h"
#include "layline/Estimate/Estimator.h"
#include "layline/Estimate/Hints.h"
#include "llvm/IR/PassManager.h"
#include "llvm/Pass.h"

namespace layline {

class EstimatePass : public llvm::PassInfoMixin<EstimatePass> {
public:
  static constexpr llvm::StringLiteral Argument = "layline-estimate";

  explicit EstimatePass(EstimatorKind Kind) : Kind(Kind) {}

  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &) {
    return estimateModule(M, Kind) ? llvm::PreservedAnalyses::none()
                                   : llvm::PreservedAnalyses::all();
  }

private:
  EstimatorKind Kind;
};

/// Runs at the very start of the optimiser.
struct NoteHintsPass : llvm::PassInfoMixin<NoteHintsPass> {
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &) {
    noteExpectedValues(M);
    return llvm::PreservedAnalyses::all();
  }
};

/// Runs once variables are in registers, and before any inlining.
struct EarlyEvidencePass : llvm::PassInfoMixin<EarlyEvidencePass> {
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &) {
    bool AddedWeights = forwardHints(M);
    recordEarlyEvidence(M);
    return AddedWeights ? llvm::PreservedAnalyses::none()
                        : llvm::PreservedAnalyses::all();
  }
};

class EstimateLegacyPass : public llvm::ModulePass {
public:
  static constexpr llvm::StringLiteral Name = "Layline branch estimation";
  static inline char ID = 0;

  explicit EstimateLegacyPass(EstimatorKind Kind)
      : ModulePass(ID), Kind(Kind) {}

  llvm::StringRef getPassName() const override { return Name; }
  bool runOnModule(llvm::Module &M) override {
    return !skipModule(M) && estimateModule(M, Kind);
  }

private:
  EstimatorKind Kind;
};

} // namespace layline

#endif // LAYLINE_ESTIMATE_ESTIMATEPASS_H
