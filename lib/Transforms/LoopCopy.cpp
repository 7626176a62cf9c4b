//===- LoopCopy.cpp - Make a second version of a loop ---------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "LoopCopy.h"
#include "layline/Support/CodeSize.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;
using namespace layline;

unsigned layline::codeSize(const Loop &L) {
  return sum_of(map_range(L.blocks(),
                          [](const BasicBlock *BB) { return codeSize(*BB); }));
}

static bool hasPlainEnd(const BasicBlock *BB) {
  return isa<BranchInst, SwitchInst>(BB->getTerminator());
}

bool layline::canCopy(const BasicBlock &BB) {
  return hasPlainEnd(&BB) && !BB.hasAddressTaken() && !BB.isEHPad() &&
         none_of(BB, [](const Instruction &I) {
           const auto *Call = dyn_cast<CallBase>(&I);
           return I.getType()->isTokenTy() || isa<AllocaInst>(I) ||
                  (Call && (Call->cannotDuplicate() || Call->isConvergent() ||
                            Call->isInlineAsm()));
         });
}

bool layline::hasPragma(const Loop &L) {
  const MDNode *Properties = L.getLoopID();
  return Properties &&
         any_of(drop_begin(Properties->operands()), [](auto &Each) {
           const auto *Node = dyn_cast<MDTuple>(Each);
           const auto *Name = Node && Node->getNumOperands()
                                  ? dyn_cast<MDString>(Node->getOperand(0))
                                  : nullptr;
           // These come from the language, from flags and from LLVM's own
           // passes.
           return Name &&
                  !is_contained({"llvm.loop.mustprogress",
                                 "llvm.loop.unroll.disable",
                                 "llvm.loop.peeled.count",
                                 "llvm.loop.estimated_trip_count",
                                 "llvm.loop.unswitch.partial.disable",
                                 "llvm.loop.unswitch.nontrivial.disable"},
                                Name->getString());
         });
}

std::optional<StringRef> layline::whyNotSimple(const Loop &L) {
  constexpr unsigned MaxSize = 80;
  if (!L.isInnermost())
    return "it has an inner loop";
  if (codeSize(L) > MaxSize)
    return "it is large";
  if (hasPragma(L))
    return "it has a pragma";
  if (any_of(L.blocks(), [](auto *BB) { return any_of(*BB, isRealCall); }))
    return "it has a call";
  if (!L.getLoopLatch() || L.hasNoExitBlocks() ||
      !all_of(predecessors(L.getHeader()), hasPlainEnd) ||
      !all_of(make_pointee_range(L.blocks()), canCopy))
    return "it cannot be copied";
  return std::nullopt;
}

LoopCopy::LoopCopy(Loop &L, FunctionAnalysisManager &FAM) {
  Function &F = *L.getHeader()->getParent();
  DominatorTree &Dominators = FAM.getResult<DominatorTreeAnalysis>(F);
  LoopInfo &Loops = FAM.getResult<LoopAnalysis>(F);
  if (!L.getLoopPreheader())
    InsertPreheaderForLoop(&L, &Dominators, &Loops, nullptr,
                           /*PreserveLCSSA=*/false);
  formLCSSA(L, Dominators, &Loops, nullptr);
  SmallVector<BasicBlock *, 4> Exits;
  L.getUniqueExitBlocks(Exits);

  BasicBlock *Before = L.getLoopPreheader();
  BasicBlock *Preheader =
      SplitBlock(Before, Before->getTerminator(), &Dominators, &Loops);
  SmallVector<BasicBlock *, 8> Blocks;
  Copy = cloneLoopWithPreheader(Preheader, Before, &L, Map, ".copy", &Loops,
                                &Dominators, Blocks);
  remapInstructionsInBlocks(Blocks, Map);
  // One version may run after the other, and a scope is for one iteration.
  SmallVector<MDNode *, 2> Scopes;
  identifyNoAliasScopesToClone(L.getBlocks(), Scopes);
  cloneAndAdaptNoAliasScopes(Scopes, Blocks, F.getContext(), "copy");

  for (BasicBlock *Exit : Exits)
    for (PHINode &Phi : Exit->phis())
      for (unsigned I : seq(Phi.getNumIncomingValues()))
        if (L.contains(Phi.getIncomingBlock(I)))
          Phi.addIncoming((*this)[Phi.getIncomingValue(I)],
                          (*this)[Phi.getIncomingBlock(I)]);
  IsEntered = ConstantInt::getFalse(F.getContext());
  Fork = BranchInst::Create(
      (*this)[Preheader], Preheader,
      new FreezeInst(PoisonValue::get(IsEntered->getType()), "",
                     Before->getTerminator()->getIterator()));
  ReplaceInstWithInst(Before->getTerminator(), Fork);
  Dominators.recalculate(F);
}

LoopCopy::~LoopCopy() {
  auto *Unknown = cast<Instruction>(Fork->getCondition());
  Fork->setCondition(IsEntered);
  Unknown->eraseFromParent();
}

SmallPtrSet<PHINode *, 4> layline::countersOf(Loop &L,
                                              FunctionAnalysisManager &FAM) {
  Function &F = *L.getHeader()->getParent();
  auto &SE = FAM.getResult<ScalarEvolutionAnalysis>(F);
  const DataLayout &DL = F.getDataLayout();
  SmallPtrSet<PHINode *, 4> Counters;
  for (PHINode &Phi : L.getHeader()->phis())
    if (SE.isSCEVable(Phi.getType()) &&
        DL.getTypeSizeInBits(Phi.getType()) == DL.getPointerSizeInBits() &&
        isa<SCEVAddRecExpr>(SE.getSCEV(&Phi)))
      Counters.insert(&Phi);
  return Counters;
}

Value *layline::hide(Value *V, IRBuilderBase &B) {
  auto *Type =
      FunctionType::get(V->getType(), V->getType(), /*isVarArg=*/false);
  CallInst *Same = B.CreateCall(
      InlineAsm::get(Type, "", "=r,0", /*hasSideEffects=*/false), V);
  Same->setDoesNotAccessMemory();
  Same->setDoesNotThrow();
  Same->addFnAttr(Attribute::WillReturn);
  return Same;
}

void layline::keepSmall(Loop &L) {
  addStringMetadataToLoop(&L, "llvm.loop.isvectorized", 1);
  L.setLoopAlreadyUnrolled();
}
