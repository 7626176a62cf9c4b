//===- EstimatorTest.cpp - Predictions for any control flow ---------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Estimate/Branches/Estimator.h"
#include "Hedges.h"
#include "layline/Estimate/Features/EarlyEvidence.h"
#include "layline/Estimate/Frequency/CallHeat.h"
#include "layline/Estimate/Model/Model.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "gtest/gtest.h"
#include <random>

using namespace llvm;
using namespace layline;

/// Adds a function whose blocks jump anywhere: loops, irreducible regions,
/// repeated edges and dead code all turn up.
static void addRandomFunction(Module &M, std::mt19937 &Random) {
  IRBuilder<> B(M.getContext());
  auto *F =
      Function::Create(FunctionType::get(B.getInt64Ty(), {B.getPtrTy()}, false),
                       GlobalValue::ExternalLinkage, "f", M);
  std::vector<BasicBlock *> Blocks(2 + Random() % 12);
  for (BasicBlock *&BB : Blocks)
    BB = BasicBlock::Create(M.getContext(), "", F);
  auto AnyBlock = [&] { return Blocks[1 + Random() % (Blocks.size() - 1)]; };
  const int64_t Numbers[] = {INT64_MIN, -1, 0, 1, ';', 128, INT64_MAX};

  for (BasicBlock *BB : Blocks) {
    B.SetInsertPoint(BB);
    Value *X = B.CreateLoad(B.getInt64Ty(), F->getArg(0));
    Value *Number = B.getInt64(Numbers[Random() % std::size(Numbers)]);
    switch (Random() % 6) {
    case 0:
      B.CreateRet(B.CreateSelect(B.CreateICmpULT(X, Number), X, Number));
      break;
    case 1:
      B.CreateCall(F, F->getArg(0));
      B.CreateUnreachable();
      break;
    case 2: {
      SwitchInst *Switch = B.CreateSwitch(X, AnyBlock());
      for (int64_t Case : Numbers)
        if (Random() % 2)
          Switch->addCase(B.getInt64(Case), AnyBlock());
      break;
    }
    default:
      BasicBlock *IfTrue = AnyBlock();
      B.CreateCondBr(B.CreateICmpSGT(X, Number), IfTrue, AnyBlock());
    }
  }
}

TEST(Estimator, GivesEachSuccessorAProbability) {
  LLVMContext Context;
  Module M("test", Context);
  std::mt19937 Random(1); // NOLINT(bugprone-random-generator-seed)
  for (unsigned I = 0; I < 300; ++I)
    addRandomFunction(M, Random);
  recordEarlyEvidence(M);
  ASSERT_FALSE(verifyModule(M, &errs()));

  for (EstimatorKind Kind : {EstimatorKind::Uniform, EstimatorKind::WuLarus,
                             EstimatorKind::Learned}) {
    unsigned Count = 0;
    predictModule(
        M, [&](const Function &) { return Kind; },
        [&](Instruction &I, const Prediction &P) {
          ++Count;
          EXPECT_EQ(P.Probabilities.size(),
                    I.isTerminator() ? I.getNumSuccessors() : 2);
          EXPECT_NEAR(sum_of(P.Probabilities), 1, 1e-9);
          EXPECT_GE(*min_element(P.Probabilities), 0);
          EXPECT_FALSE(P.Reason.empty());
        });
    EXPECT_GT(Count, 500U);
  }
}

TEST(Hedges, NoSelectIsSureEnoughToBecomeABranch) {
  LLVMContext Context;
  Module M("test", Context);
  IRBuilder<> B(Context);
  auto *F =
      Function::Create(FunctionType::get(B.getInt8Ty(), {B.getInt1Ty()}, false),
                       GlobalValue::ExternalLinkage, "f", M);
  B.SetInsertPoint(BasicBlock::Create(Context, "", F));
  Value *Select = B.CreateSelect(F->getArg(0), B.getInt8(1), B.getInt8(2));
  B.CreateRet(Select);

  Prediction P{{0.999, 0.001}, ModelReason};
  hedge(*cast<Instruction>(Select), FunctionFacts(*F), P);
  EXPECT_DOUBLE_EQ(P.Probabilities[0], 0.98);
}

TEST(Model, WasTrainedOnTheseFeaturesAndRules) {
  EXPECT_TRUE(Model::builtIn().isCurrent()) << "run training/train-estimator";
  EXPECT_TRUE(isCallModelCurrent()) << "run training/train-calls";
}
