//===- Remarks.cpp - Say what was predicted, and why ----------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Remarks.h"
#include "layline/Estimate/Eligibility.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

void layline::remarkNotEstimated(const Function &F, StringRef Reason) {
  if (F.size() > 1 &&
      OptimizationRemarkEmitter::allowExtraAnalysis(F, RemarkPassName))
    F.getContext().diagnose(
        OptimizationRemarkMissed(RemarkPassName, "NotEstimated", &F)
        << "kept LLVM's branch probabilities in "
        << ore::NV("Function", F.getName()) << ": "
        << ore::NV("Reason", Reason));
}

void layline::remarkPrediction(const Instruction &I, const Prediction &P) {
  if (!OptimizationRemarkEmitter::allowExtraAnalysis(I.getContext(),
                                                     RemarkPassName))
    return;
  const double *Likeliest = max_element(P.Probabilities);
  OptimizationRemarkAnalysis Remark(RemarkPassName, "Prediction", &I);
  Remark << "way "
         << ore::NV("Way", unsigned(Likeliest - P.Probabilities.begin() + 1))
         << " of " << ore::NV("Ways", unsigned(P.Probabilities.size()))
         << " has probability "
         << ore::NV("Percent", formatv("{0:F1}", 100 * *Likeliest).str())
         << "%: " << ore::NV("Reason", P.Reason);
  I.getContext().diagnose(Remark);
}
