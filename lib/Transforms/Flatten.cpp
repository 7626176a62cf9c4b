//===- Flatten.cpp - Turn a loop's branches into selects ------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Flatten.h"
#include "layline/Support/CodeSize.h"
#include "llvm/Analysis/LoopIterator.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace layline;

static constexpr uint64_t DummyBytes = 8;

static bool mayReadDummy(const Instruction &I) {
  const auto *Load = dyn_cast<LoadInst>(&I);
  return Load && Load->isSimple() && !Load->getPointerAddressSpace() &&
         !Load->getType()->isVectorTy() && Load->getAlign() <= DummyBytes &&
         I.getDataLayout().getTypeStoreSize(Load->getType()) <= DummyBytes;
}

static bool isCheapAndHarmless(const Instruction &I) {
  if (isa<PHINode, BranchInst>(I) || mayReadDummy(I))
    return true;
  // These take a cycle or a few. A rare division or root would slow all turns.
  if (const auto *Call = dyn_cast<CallBase>(&I))
    return isa<MinMaxIntrinsic>(Call) ||
           is_contained({Intrinsic::abs, Intrinsic::fabs, Intrinsic::fmuladd,
                         Intrinsic::fshl, Intrinsic::fshr},
                        Call->getIntrinsicID());
  return isSafeToSpeculativelyExecute(&I) && !I.mayReadFromMemory() &&
         !is_contained({Instruction::FDiv, Instruction::FRem}, I.getOpcode());
}

bool layline::canFlatten(Loop &L, const DominatorTree &Dominators,
                         LoopInfo &Loops) {
  constexpr unsigned MaxGuarded = 16;
  LoopBlocksRPO Blocks(&L);
  Blocks.perform(&Loops);
  SmallPtrSet<const BasicBlock *, 8> Seen;
  unsigned Guarded = 0;
  for (const BasicBlock *BB : Blocks) {
    // A cycle within the loop would bring a block before its predecessor.
    if (!isa<BranchInst>(BB->getTerminator()) ||
        (!Seen.empty() && !all_of(predecessors(BB), [&](auto *From) {
          return Seen.contains(From);
        })))
      return false;
    Seen.insert(BB);
    if (Dominators.dominates(BB, L.getLoopLatch()))
      continue;
    Guarded += codeSize(*BB);
    if (!all_of(*BB, isCheapAndHarmless))
      return false;
  }
  return Guarded <= MaxGuarded && L.getExitingBlock() == L.getLoopLatch();
}

static Constant *dummyIn(Module &M) {
  constexpr StringLiteral Name = "layline.zero";
  Type *Word = Type::getInt64Ty(M.getContext());
  return M.getOrInsertGlobal(Name, Word, [&] {
    auto *Zero = new GlobalVariable(M, Word, /*isConstant=*/true,
                                    GlobalValue::PrivateLinkage,
                                    Constant::getNullValue(Word), Name);
    Zero->setAlignment(Align(DummyBytes));
    Zero->setUnnamedAddr(GlobalValue::UnnamedAddr::Global);
    return Zero;
  });
}

void layline::flatten(Loop &L, const DominatorTree &Dominators,
                      LoopInfo &Loops) {
  BasicBlock *Header = L.getHeader(), *Latch = L.getLoopLatch();
  IRBuilder<> B(Header->getTerminator());
  auto Choose = [&](Value *If, Value *Then, Value *Else) {
    Value *Choice = B.CreateSelect(If, Then, Else);
    if (auto *Select = dyn_cast<SelectInst>(Choice))
      Select->setMetadata(LLVMContext::MD_unpredictable,
                          MDBuilder(B.getContext()).createUnpredictable());
    return Choice;
  };
  // Those of the blocks that always run are null.
  SmallDenseMap<const BasicBlock *, Value *, 8> Predicates;
  auto Takes = [&](const BasicBlock *From, const BasicBlock *To) {
    const auto *Branch = cast<BranchInst>(From->getTerminator());
    Value *Taken = B.getTrue();
    if (!From->getUniqueSuccessor())
      Taken = Branch->getSuccessor(0) == To
                  ? Branch->getCondition()
                  : B.CreateNot(Branch->getCondition());
    // The condition may be poison in an iteration that does not reach it.
    Value *Reached = Predicates.lookup(From);
    return Reached ? B.CreateLogicalAnd(Reached, Taken) : Taken;
  };

  LoopBlocksRPO Blocks(&L);
  Blocks.perform(&Loops);
  for (BasicBlock *BB : drop_begin(Blocks)) {
    Value *Runs = nullptr;
    if (!Dominators.dominates(BB, Latch))
      for (BasicBlock *From : predecessors(BB))
        Runs =
            Runs ? B.CreateLogicalOr(Runs, Takes(From, BB)) : Takes(From, BB);
    Predicates[BB] = Runs;
    for (PHINode &Phi : make_early_inc_range(BB->phis())) {
      Value *Merged = Phi.getIncomingValue(0);
      for (unsigned I : seq(1U, Phi.getNumIncomingValues()))
        Merged = Choose(Takes(Phi.getIncomingBlock(I), BB),
                        Phi.getIncomingValue(I), Merged);
      Phi.replaceAllUsesWith(Merged);
      Phi.eraseFromParent();
    }
    for (Instruction &I : make_early_inc_range(drop_end(*BB))) {
      if (Runs) {
        I.dropUBImplyingAttrsAndUnknownMetadata();
        I.dropDbgRecords();
        if (isa<LoadInst>(I))
          I.setOperand(
              0, Choose(Runs, I.getOperand(0), dummyIn(*Header->getModule())));
      }
      I.moveBefore(B.GetInsertPoint());
    }
  }
  // The branches that are left choose between empty blocks.
  for (BasicBlock *BB : Blocks)
    if (auto *Branch = cast<BranchInst>(BB->getTerminator());
        BB != Latch && Branch->isConditional())
      Branch->setCondition(B.getTrue());
}
