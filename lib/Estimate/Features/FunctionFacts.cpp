//===- FunctionFacts.cpp - A function's control flow ----------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Estimate/Features/FunctionFacts.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace layline;

bool layline::isBranchOrSelect(const Instruction &I) {
  if (const auto *Select = dyn_cast<SelectInst>(&I))
    return !Select->getCondition()->getType()->isVectorTy() &&
           !Select->getType()->isIntegerTy(1);
  return isa<BranchInst, SwitchInst, IndirectBrInst>(I) &&
         I.getNumSuccessors() > 1;
}

static Rarity ownRarity(const BasicBlock &BB) {
  bool HasCall = false;
  for (const Instruction &I : BB) {
    const auto *Call = dyn_cast<CallBase>(&I);
    if (Call && Call->hasFnAttr(Attribute::Cold))
      return Rarity::Cold;
    HasCall |= Call != nullptr;
  }
  if (isa<UnreachableInst>(BB.getTerminator()))
    return HasCall ? Rarity::Doomed : Rarity::Impossible;
  return BB.isEHPad() || isa<ResumeInst>(BB.getTerminator()) ? Rarity::Doomed
                                                             : Rarity::Usual;
}

FunctionFacts::FunctionFacts(Function &F)
    : Dominators(F), PostDominators(F), Loops(Dominators),
      Rarities(F.getMaxBlockNumber(), Rarity::Usual) {
  // Makes each question about dominance take constant time.
  Dominators.updateDFSNumbers();
  PostDominators.updateDFSNumbers();

  // A block is as rare as its least rare successor. A loop header is still
  // Usual when its latch is visited, so a main loop that ends in exit() is too.
  for (const BasicBlock *BB : post_order(&F)) {
    Rarity Ahead = succ_empty(BB) ? Rarity::Usual : Rarity::Cold;
    for (const BasicBlock *Next : successors(BB))
      Ahead = std::min(Ahead, rarity(*Next));
    Rarities[BB->getNumber()] = std::max(ownRarity(*BB), Ahead);
  }
}

bool FunctionFacts::isSettled(const Instruction &I) const {
  return isa<BranchInst>(I) &&
         rarity(*I.getSuccessor(0)) != rarity(*I.getSuccessor(1));
}

bool FunctionFacts::entersLoop(const BasicBlock &From,
                               const BasicBlock &To) const {
  auto IsNewHeader = [&](const BasicBlock *BB) {
    return BB && Loops.isLoopHeader(BB) && !isBackEdge(From, *BB);
  };
  return IsNewHeader(&To) || IsNewHeader(To.getSingleSuccessor());
}
