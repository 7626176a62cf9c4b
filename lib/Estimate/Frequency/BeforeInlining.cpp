//===- BeforeInlining.cpp - What the estimate notes early -----------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Estimate/Frequency/BeforeInlining.h"
#include "layline/Estimate/Features/EarlyEvidence.h"
#include "layline/Estimate/Frequency/RareCalls.h"
#include "layline/Estimate/Rules/Hints.h"
#include "layline/Support/Eligibility.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace layline;

static bool usesLearnedEstimator(const Module &M, EstimatorChoice KindOf) {
  return any_of(M, [&](const Function &F) {
    return mayEstimate(F) && KindOf(F) == EstimatorKind::Learned;
  });
}

void layline::prepareForEstimate(Module &M, EstimatorChoice KindOf) {
  if (usesLearnedEstimator(M, KindOf))
    noteExpectedValues(M);
}

PreservedAnalyses layline::estimateBeforeInlining(Module &M,
                                                  EstimatorChoice KindOf) {
  if (!usesLearnedEstimator(M, KindOf))
    return PreservedAnalyses::all();
  bool AddedWeights = forwardHints(M);
  recordEarlyEvidence(M);
  markRareCalls(M, KindOf);
  return AddedWeights ? PreservedAnalyses::none() : PreservedAnalyses::all();
}
