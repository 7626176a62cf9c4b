//===- Estimator.cpp - Where control will flow ----------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Estimate/Estimator.h"
#include "Classic.h"
#include "layline/Estimate/Eligibility.h"
#include "layline/Estimate/FunctionFacts.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/LLVMRemarkStreamer.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ProfDataUtils.h"
#include "llvm/Support/FormatVariadic.h"
#include <cmath>

using namespace llvm;
using namespace layline;

/// Invokes and asm gotos are left out: LLVM already takes their side exits to
/// be rare.
static bool needsPrediction(const Instruction &I) {
  return isa<BranchInst, SwitchInst, IndirectBrInst>(I) &&
         I.getNumSuccessors() > 1 && !hasBranchWeightMD(I);
}

/// Weights override LLVM's own treatment of cold and unreachable code, so they
/// have to carry it.
static void demoteRareSuccessors(const Instruction &Terminator,
                                 const FunctionFacts &Facts, Prediction &P) {
  // The odds that __builtin_expect gives.
  constexpr double RareShare = 1.0 / 2000;
  Rarity Least = Rarity::Impossible;
  for (const BasicBlock *To : successors(&Terminator))
    Least = std::min(Least, Facts.rarity(*To));

  double UsualSum = 0;
  for (auto [To, Share] : zip(successors(&Terminator), P.Probabilities))
    if (Facts.rarity(*To) == Least)
      UsualSum += Share;

  for (auto [To, Share] : zip(successors(&Terminator), P.Probabilities)) {
    Rarity Kind = Facts.rarity(*To);
    if (Kind == Least)
      continue;
    Share = Kind == Rarity::Impossible
                ? 0
                : UsualSum * RareShare / (P.Probabilities.size() - 1);
    if (P.Probabilities.size() == 2)
      P.Reason = Kind == Rarity::Cold ? "cold-call" : "no-return";
  }
  double Sum = sum_of(P.Probabilities);
  for (double &Share : P.Probabilities)
    Share /= Sum;
}

void layline::predictModule(Module &M, EstimatorKind Kind,
                            PredictionCallback Report) {
  if (Kind == EstimatorKind::LLVM)
    return;
  for (Function &F : M) {
    if (F.size() < 2 || !mayEstimate(F))
      continue;
    FunctionFacts Facts(F);
    for (BasicBlock &BB : F) {
      Instruction &I = *BB.getTerminator();
      if (!needsPrediction(I) || !Facts.Dominators.isReachableFromEntry(&BB))
        continue;
      Prediction P = Kind == EstimatorKind::Uniform ? predictUniform(I, Facts)
                                                    : predictWuLarus(I, Facts);
      demoteRareSuccessors(I, Facts, P);
      Report(I, P);
    }
  }
}

static void remarkPrediction(const Instruction &I, const Prediction &P) {
  using Argument = DiagnosticInfoOptimizationBase::Argument;
  const double *Likeliest = max_element(P.Probabilities);
  OptimizationRemarkAnalysis Remark(RemarkPassName, "Prediction", &I);
  Remark << "way "
         << Argument("Way", unsigned(Likeliest - P.Probabilities.begin() + 1))
         << " of " << Argument("Ways", unsigned(P.Probabilities.size()))
         << " has probability "
         << Argument("Percent", formatv("{0:F1}", 100 * *Likeliest).str())
         << "%: " << Argument("Reason", P.Reason);
  I.getContext().diagnose(Remark);
}

bool layline::estimateModule(Module &M, EstimatorKind Kind) {
  // Each distinct set of weights is a metadata node that lives as long as the
  // context, so they are no finer than need be.
  constexpr double Resolution = 1 << 11;
  LLVMContext &Context = M.getContext();
  bool WantsRemarks =
      Context.getLLVMRemarkStreamer() ||
      Context.getDiagHandlerPtr()->isAnalysisRemarkEnabled(RemarkPassName);
  bool Changed = false;
  predictModule(M, Kind, [&](Instruction &I, const Prediction &P) {
    SmallVector<uint32_t, 2> Weights;
    double Scale =
        Resolution * std::min<size_t>(P.Probabilities.size(), 1 << 19);
    for (double Share : P.Probabilities)
      Weights.push_back(std::ceil(Share * Scale));
    setBranchWeights(I, Weights, /*IsExpected=*/false);
    if (WantsRemarks)
      remarkPrediction(I, P);
    Changed = true;
  });
  return Changed;
}
