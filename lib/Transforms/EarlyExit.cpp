//===- EarlyExit.cpp - Copy the quick ways out of a function --------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Transforms/EarlyExit.h"
#include "layline/Support/CodeSize.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using namespace layline;

/// A path is copied if its probability, times this, exceeds its instructions.
static constexpr double WorthOfCall = 140;
/// The instructions that a call which leaves the copy may run twice.
static constexpr unsigned MaxRepeated = 24;

/// Returns true if \p I can run a second time, unseen and at little cost.
static bool isRepeatable(const Instruction &I) {
  if (const auto *Intrinsic = dyn_cast<IntrinsicInst>(&I))
    return isa<LifetimeIntrinsic, AssumeInst, NoAliasScopeDeclInst>(I) ||
           (Intrinsic->hasFnAttr(Attribute::Speculatable) &&
            !I.mayHaveSideEffects());
  if (const auto *Local = dyn_cast<AllocaInst>(&I))
    return Local->isStaticAlloca();
  if (I.isIntDivRem())
    return isa<Constant>(I.getOperand(1));
  return !isa<CallBase>(I) && !I.mayHaveSideEffects();
}

static bool mayCopy(const BasicBlock &BB) {
  // A path that recurs is no way out.
  auto Forbids = [&](const Instruction &I) {
    const auto *Call = dyn_cast<CallBase>(&I);
    return Call && (Call->getCalledFunction() == BB.getParent() ||
                    Call->cannotDuplicate() || Call->isConvergent());
  };
  return none_of(BB, Forbids) &&
         isa<BranchInst, SwitchInst, ReturnInst, UnreachableInst>(
             BB.getTerminator()) &&
         !BB.hasAddressTaken() && !BB.getTerminatingMustTailCall();
}

/// Returns true if the arguments of \p F can be passed on as they came.
static bool canForwardArguments(const Function &F) {
  return !F.isVarArg() && none_of(F.args(), [](const Argument &A) {
    return A.hasPassPointeeByValueCopyAttr() || A.hasSwiftErrorAttr();
  });
}

namespace {
/// Weighs the paths from the entry as if they formed a tree.
class Search {
public:
  Search(const Function &F, EdgeProbability Likelihood);

  struct Choice {
    SmallVector<const BasicBlock *, 8> Blocks;
    double Probability = 0;
    unsigned Size = 0;

    double worth() const { return Probability * WorthOfCall - Size; }
  };

  /// Chooses what to copy from \p BB on. A path has come to it with the
  /// probability \p Flow, through \p Repeated instructions without effect.
  Choice choose(const BasicBlock &BB, double Flow, unsigned Repeated) const;

private:
  Choice takeAll(const BasicBlock &From, double Flow) const;

  EdgeProbability Likelihood;
  /// Every cycle has a block in here.
  SmallPtrSet<const BasicBlock *, 8> Headers;
};
} // namespace

Search::Search(const Function &F, EdgeProbability Likelihood)
    : Likelihood(Likelihood) {
  SmallVector<std::pair<const BasicBlock *, const BasicBlock *>, 8> BackEdges;
  FindFunctionBackedges(F, BackEdges);
  Headers.insert_range(make_second_range(BackEdges));
}

/// After a side effect there is no way back, so all that can follow is needed.
Search::Choice Search::takeAll(const BasicBlock &From, double Flow) const {
  SmallSetVector<const BasicBlock *, 8> Reached;
  Reached.insert(&From);
  Choice All{{}, Flow};
  for (size_t I = 0; I < Reached.size(); ++I) {
    const BasicBlock &BB = *Reached[I];
    All.Size += codeSize(BB);
    if (All.worth() <= 0 || !mayCopy(BB) || Headers.contains(&BB))
      return {};
    Reached.insert_range(successors(&BB));
  }
  All.Blocks.assign(Reached.begin(), Reached.end());
  return All;
}

Search::Choice Search::choose(const BasicBlock &BB, double Flow,
                              unsigned Repeated) const {
  // The flows at one depth sum to 1, so this also bounds the search.
  if (Flow * WorthOfCall < 1 || !mayCopy(BB) || Headers.contains(&BB) ||
      isa<UnreachableInst>(BB.getTerminator()))
    return {};
  unsigned Size = codeSize(BB);
  Repeated += std::max(Size, 1U);
  if (succ_empty(&BB) || Repeated > MaxRepeated || !all_of(BB, isRepeatable))
    return takeAll(BB, Flow);

  SmallMapVector<const BasicBlock *, double, 4> Next;
  for (auto [Index, To] : enumerate(successors(&BB)))
    Next[To] += Flow * Likelihood(BB, Index);
  Choice Best{{&BB}, 0, Size};
  for (auto [To, Share] : Next) {
    Choice Part = choose(*To, Share, Repeated);
    append_range(Best.Blocks, Part.Blocks);
    Best.Probability += Part.Probability;
    Best.Size += Part.Size;
  }
  return Best.worth() > 0 ? Best : Choice();
}

EarlyExit layline::findEarlyExit(const Function &F,
                                 EdgeProbability Likelihood) {
  if (!canForwardArguments(F) || F.hasGC() || F.cannotDuplicate())
    return {};
  Search::Choice Best = Search(F, Likelihood).choose(F.getEntryBlock(), 1, 0);
  EarlyExit Exit{{}, Best.Probability};
  Exit.Blocks.insert_range(Best.Blocks);
  return Exit.Blocks.size() < F.size() ? Exit : EarlyExit();
}

/// Appends a block to \p Copy that hands the whole job to \p F.
static BasicBlock *addFallBack(Function &Copy, Function &F) {
  IRBuilder<> B(BasicBlock::Create(F.getContext(), "slow", &Copy));
  if (DISubprogram *Scope = F.getSubprogram())
    B.SetCurrentDebugLocation(
        DILocation::get(F.getContext(), Scope->getLine(), 0, Scope));
  CallInst *Call =
      B.CreateCall(&F, SmallVector<Value *>(make_pointer_range(Copy.args())));
  Call->setCallingConv(F.getCallingConv());
  Call->setAttributes(F.getAttributes().removeFnAttributes(F.getContext()));
  if (F.hasFnAttribute(Attribute::StrictFP))
    Call->addFnAttr(Attribute::StrictFP);
  // It sees none of the copy's locals.
  Call->setTailCall();
  B.CreateRet(Call->getType()->isVoidTy() ? nullptr : Call);
  return B.GetInsertBlock();
}

Function *layline::copyEarlyExit(Function &F, const EarlyExit &Exit) {
  Function *Copy = Function::Create(
      F.getFunctionType(), GlobalValue::PrivateLinkage, F.getAddressSpace(),
      F.getName() + ".exit", F.getParent());
  Copy->setCallingConv(F.getCallingConv());
  Copy->setAttributes(F.getAttributes());
  Copy->setSubprogram(F.getSubprogram());

  ValueToValueMapTy Map;
  for (auto [Old, New] : zip(F.args(), Copy->args()))
    Map[&Old] = &New;
  SmallVector<BasicBlock *, 8> Blocks;
  for (const BasicBlock *BB : Exit.Blocks) {
    BasicBlock *New = CloneBasicBlock(BB, Map, "", Copy);
    Map[BB] = New;
    Blocks.push_back(New);
    for (PHINode &Phi : New->phis())
      Phi.removeIncomingValueIf(
          [&](unsigned I) {
            return !Exit.Blocks.contains(Phi.getIncomingBlock(I));
          },
          /*DeletePHIIfEmpty=*/false);
  }
  BasicBlock *Slow = addFallBack(*Copy, F);
  for (const BasicBlock *BB : Exit.Blocks)
    for (const BasicBlock *To : successors(BB))
      Map.insert({To, Slow});
  remapInstructionsInBlocks(Blocks, Map);

  // A variable's value may have been moved to a block that is not copied.
  auto IsLeftBehind = [&](const Value *V) {
    const auto *I = dyn_cast_or_null<Instruction>(V);
    return I && I->getFunction() == &F;
  };
  for (Instruction &I : instructions(Copy))
    for (DbgVariableRecord &Record : filterDbgVars(I.getDbgRecordRange())) {
      if (any_of(Record.location_ops(), IsLeftBehind))
        Record.setKillLocation();
      if (Record.isDbgAssign() && IsLeftBehind(Record.getAddress()))
        Record.setKillAddress();
    }

  // The locals of the slow part must take no stack in a caller.
  for (Instruction &I : make_early_inc_range(instructions(Copy)))
    if (I.isLifetimeStartOrEnd())
      I.eraseFromParent();
  for (Instruction &I : make_early_inc_range(Copy->getEntryBlock()))
    if (isa<AllocaInst>(I) && I.use_empty())
      I.eraseFromParent();
  return Copy;
}
