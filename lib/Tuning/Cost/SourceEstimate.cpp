//===- SourceEstimate.cpp - The estimate for the front end's IR -----------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "SourceEstimate.h"
#include "layline/Support/Eligibility.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/ProfDataUtils.h"
#include "llvm/Transforms/Scalar/LowerExpectIntrinsic.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;
using namespace layline;

/// A loop that LLVM unrolls fully does all its turns in straight code. Were it
/// guessed to turn less, the unrolled loop would seem to do more work.
static void weighKnownTripCounts(Function &F, DominatorTree &Dominators) {
  LoopInfo Loops(Dominators);
  if (Loops.empty())
    return;
  TargetLibraryInfoImpl Library(F.getParent()->getTargetTriple());
  TargetLibraryInfo TLI(Library);
  AssumptionCache Assumptions(F);
  ScalarEvolution SE(F, TLI, Assumptions, Dominators, Loops);
  for (BasicBlock &BB : F) {
    const Loop *L = Loops.getLoopFor(&BB);
    auto *Branch = dyn_cast<BranchInst>(BB.getTerminator());
    if (!L || !Branch || !L->isLoopExiting(&BB))
      continue;
    if (unsigned Tests = SE.getSmallConstantTripCount(L, &BB)) {
      uint32_t Weights[] = {1, 1};
      Weights[L->contains(Branch->getSuccessor(1))] = Tests - 1;
      setBranchWeights(*Branch, Weights, /*IsExpected=*/false);
    }
  }
}

/// Leaves the CFG as it is.
static void prepare(Function &F) {
  for (auto Kind : {Attribute::OptimizeNone, Attribute::OptimizeForSize,
                    Attribute::MinSize})
    F.removeFnAttr(Kind);
  FunctionAnalysisManager Unused;
  LowerExpectIntrinsicPass().run(F, Unused);
  SmallVector<AllocaInst *, 16> Variables;
  for (Instruction &I : F.getEntryBlock())
    if (auto *Variable = dyn_cast<AllocaInst>(&I);
        Variable && isAllocaPromotable(Variable))
      Variables.push_back(Variable);
  DominatorTree Dominators(F);
  PromoteMemToReg(Variables, Dominators);
  weighKnownTripCounts(F, Dominators);
}

static EstimatorKind learnedEstimator(const Function &F) {
  return mayEstimate(F) ? EstimatorKind::Learned : EstimatorKind::LLVM;
}

SourceEstimate::SourceEstimate(const Module &M)
    : Copy(CloneModule(M, Map)), Estimate(*Copy, learnedEstimator) {
  for (Function &F : *Copy)
    if (!F.isDeclaration())
      prepare(F);
}
