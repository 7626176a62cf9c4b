//===- Budget.cpp - The code that inlining may add ------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Budget.h"
#include "layline/Support/CodeSize.h"
#include "layline/Support/Eligibility.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace layline;

/// A smaller module has the budget of one this large.
static constexpr unsigned LeastModuleSize = 1000;

unsigned layline::defaultGrowth(OptimizationLevel Level,
                                ThinOrFullLTOPhase Phase) {
  constexpr unsigned ByLevel[] = {0, 0, UsualGrowth, 50};
  // A link has more calls to choose from, and so uses more of its budget.
  return ByLevel[Level.getSpeedupLevel()] *
         (Phase == ThinOrFullLTOPhase::None ? 5 : 4) / 5;
}

Budget::Budget(Module &M, const GrowthChoices &Choices) {
  // With a real profile, LLVM's inliner knows what is hot.
  if (M.getProfileSummary(/*IsCS=*/false))
    return;
  uint64_t Size = 1, Weighted = 0;
  for (Function &F : make_filter_range(M, mayEstimate))
    if (Choices.Wanted(F) && !F.isDeclarationForLinker()) {
      Callers.insert(&F);
      uint64_t Own = codeSize(F);
      Size += Own;
      Weighted += Own * Choices.GrowthOf(F).value_or(Choices.DefaultGrowth);
    }
  double Percent = double(Weighted) / Size;
  Left = std::max<uint64_t>(Size, LeastModuleSize) * Percent / 100;
  // One price for all files moves growth to those that can use it. At this one,
  // the training programs grow by about half of what they may.
  Price = 1 / std::max(Percent, 10.0);
}

static constexpr StringLiteral LeftMetadata = "layline.budget";

void Budget::handOver(Module &M) const {
  Constant *Amount = ConstantFP::get(Type::getDoubleTy(M.getContext()), Left);
  NamedMDNode *Note = M.getOrInsertNamedMetadata(LeftMetadata);
  Note->clearOperands();
  Note->addOperand(
      MDNode::get(M.getContext(), ConstantAsMetadata::get(Amount)));
}

void Budget::takeOver(Module &M) {
  if (NamedMDNode *Note = M.getNamedMetadata(LeftMetadata)) {
    Left = mdconst::extract<ConstantFP>(Note->getOperand(0)->getOperand(0))
               ->getValue()
               .convertToDouble();
    Note->eraseFromParent();
  }
}
