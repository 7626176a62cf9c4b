//===- BlockFrequencies.cpp - How often each block runs -------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Estimate/Frequency/BlockFrequencies.h"
#include "layline/Estimate/Features/FunctionFacts.h"
#include "llvm/Analysis/BlockFrequencyInfo.h"
#include "llvm/Analysis/BranchProbabilityInfo.h"

using namespace llvm;
using namespace layline;

BlockFrequencies::BlockFrequencies(const Function &F,
                                   const BranchProbabilityInfo &Probabilities,
                                   const LoopInfo &Loops)
    : Runs(F.getMaxBlockNumber()), Entries(F.getMaxBlockNumber()) {
  BlockFrequencyInfo BFI(F, Probabilities, Loops);
  double Entry = BFI.getEntryFreq().getFrequency();
  for (const BasicBlock &BB : F) {
    BlockFrequency Own = BFI.getBlockFreq(&BB);
    Runs[BB.getNumber()] = Own.getFrequency() / Entry;
    for (auto [Index, To] : enumerate(successors(&BB)))
      if (Loops.isLoopHeader(To) && !Loops.getLoopFor(To)->contains(&BB))
        Entries[To->getNumber()] +=
            (Own * Probabilities.getEdgeProbability(&BB, Index))
                .getFrequency() /
            Entry;
  }
}

double BlockFrequencies::runs(const BasicBlock &BB) const {
  return Runs[BB.getNumber()];
}

double BlockFrequencies::entries(const BasicBlock &Header) const {
  return Entries[Header.getNumber()];
}

static SmallVector<BranchProbability, 2> toEdges(const Prediction &P) {
  SmallVector<BranchProbability, 2> Edges;
  for (double Share : P.Probabilities)
    Edges.push_back(
        BranchProbability::getRaw(Share * BranchProbability::getDenominator()));
  BranchProbability::normalizeProbabilities(Edges.begin(), Edges.end());
  return Edges;
}

std::vector<BlockFrequencies>
layline::estimateFrequencies(ArrayRef<Function *> Functions,
                             EstimatorChoice KindOf) {
  std::vector<BlockFrequencies> Result;
  Predictor Estimator;
  for (Function *F : Functions) {
    FunctionFacts Facts(*F);
    BranchProbabilityInfo Probabilities(*F, Facts.Loops, /*TLI=*/nullptr,
                                        &Facts.Dominators,
                                        &Facts.PostDominators);
    Estimator.predict(*F, Facts, KindOf(*F), /*WithSelects=*/false,
                      [&](Instruction &I, const Prediction &P) {
                        Probabilities.setEdgeProbability(I.getParent(),
                                                         toEdges(P));
                      });
    Result.emplace_back(*F, Probabilities, Facts.Loops);
  }
  return Result;
}
