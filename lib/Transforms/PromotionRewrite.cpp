//===- PromotionRewrite.cpp - Move a location into a register -------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Each location gets two variables: its value, and whether the loop has stored
// to it since it was last written back. mem2reg then makes registers of them.
//
// The loads and stores that are added carry no metadata. They stand where the
// program had none, so its promises about types need not hold for them.
//
//===----------------------------------------------------------------------===//

#include "Promotable.h"
#include "layline/Estimate/Rules/Hints.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;
using namespace layline;

namespace {
class Rewriter {
public:
  /// Finds where code will go, before any split block outdates the loop.
  Rewriter(const Promotable &P, Function &F);

  void writeBack() const;
  void load() const;
  void replaceAccesses() const;

  AllocaInst *Register, *IsDirty;

private:
  Value *loadFlag(IRBuilder<> &B) const {
    return B.CreateLoad(IsDirty->getAllocatedType(), IsDirty);
  }
  void clearFlag(IRBuilder<> &B) const {
    B.CreateStore(Constant::getNullValue(IsDirty->getAllocatedType()), IsDirty);
  }

  const Promotable &P;
  Instruction *Entry;
  /// Each is the instruction that the store goes before.
  SmallVector<Instruction *, 4> Flushes;
  /// The barriers from which control returns into the loop.
  SmallVector<CallBase *, 2> Returning;
};
} // namespace

Rewriter::Rewriter(const Promotable &P, Function &F)
    : P(P), Entry(P.L->getLoopPreheader()->getTerminator()),
      Flushes(P.Barriers.begin(), P.Barriers.end()) {
  IRBuilder<> B(&F.getEntryBlock().front());
  Register = B.CreateAlloca(P.Type, nullptr, "promoted");
  // The vectoriser knows "flag |= 1" as a reduction, where it does not know
  // "flag = true". Lanes as wide as the value's need no conversion.
  IsDirty = B.CreateAlloca(B.getIntNTy(std::max<unsigned>(
                               F.getDataLayout().getTypeSizeInBits(P.Type), 8)),
                           nullptr, "dirty");

  SmallVector<BasicBlock *, 4> Exits;
  P.L->getUniqueExitBlocks(Exits);
  // Only an invoke leads to a pad, and it is a barrier.
  for (BasicBlock *Exit : Exits)
    if (!Exit->isEHPad())
      Flushes.push_back(&*Exit->getFirstInsertionPt());
  copy_if(P.Barriers, std::back_inserter(Returning), [&](CallBase *Call) {
    auto *Invoke = dyn_cast<InvokeInst>(Call);
    return !Invoke || P.L->contains(Invoke->getNormalDest());
  });
}

void Rewriter::writeBack() const {
  if (!P.isStored())
    return;
  for (Instruction *Before : Flushes) {
    IRBuilder<> B(Before);
    B.SetInsertPoint(SplitBlockAndInsertIfThen(B.CreateIsNotNull(loadFlag(B)),
                                               Before,
                                               /*Unreachable=*/false));
    Value *V = B.CreateLoad(P.Type, Register);
    if (P.Accumulates)
      V = B.CreateBinOp(*P.Accumulates,
                        B.CreateAlignedLoad(P.Type, P.Address, P.Alignment), V);
    B.CreateAlignedStore(V, P.Address, P.Alignment);
    clearFlag(B);
  }
}

void Rewriter::load() const {
  auto LoadBefore = [&](Instruction *Before, Value *Known = nullptr) {
    IRBuilder<> B(Before);
    if (!P.isLoaded())
      Known = PoisonValue::get(P.Type);
    B.CreateStore(Known ? Known
                        : B.CreateAlignedLoad(P.Type, P.Address, P.Alignment),
                  Register);
    clearFlag(B);
  };
  // GVN's phis begin with the initial value, and mergeTwins can only match ours
  // if they do too.
  LoadBefore(Entry, P.Accumulates
                        ? ConstantExpr::getBinOpIdentity(*P.Accumulates, P.Type)
                        : static_cast<Value *>(P.Initial));
  for (CallBase *Call : Returning) {
    auto *Invoke = dyn_cast<InvokeInst>(Call);
    LoadBefore(Invoke ? &*Invoke->getNormalDest()->getFirstInsertionPt()
                      : Call->getNextNode());
  }
}

void Rewriter::replaceAccesses() const {
  for (Instruction *I : P.Accesses) {
    IRBuilder<> B(I);
    if (auto *Store = dyn_cast<StoreInst>(I)) {
      // A partial sum may overflow where the whole did not.
      if (P.Accumulates)
        cast<Instruction>(Store->getValueOperand())
            ->dropPoisonGeneratingFlags();
      B.CreateStore(Store->getValueOperand(), Register);
      B.CreateStore(B.CreateOr(loadFlag(B), 1), IsDirty);
    } else {
      I->replaceAllUsesWith(B.CreateLoad(P.Type, Register));
    }
  }
}

/// Gives each place where code will go a block that nothing else reaches.
static void makeRoom(const Promotable &P, DominatorTree &Dominators,
                     LoopInfo &Loops) {
  for (CallBase *Call : P.Barriers)
    if (auto *Invoke = dyn_cast<InvokeInst>(Call))
      SplitCriticalEdge(Invoke, 0,
                        CriticalEdgeSplittingOptions(&Dominators, &Loops));
  if (!P.L->getLoopPreheader())
    InsertPreheaderForLoop(P.L, &Dominators, &Loops, nullptr,
                           /*PreserveLCSSA=*/false);
  formDedicatedExitBlocks(P.L, &Dominators, &Loops, nullptr,
                          /*PreserveLCSSA=*/false);
}

/// A store has kept its block from becoming a conditional move, which every
/// turn of the loop would wait for: several times slower, if the store is rare.
/// Calling it rare has the same effect, and the vectoriser then takes the loop
/// only if that pays even so.
static void keepBranches(const Promotable &P, const DominatorTree &Dominators) {
  SmallVector<BasicBlock *, 2> Latches;
  P.L->getLoopLatches(Latches);
  for (Instruction *Store : make_filter_range(P.Accesses, IsaPred<StoreInst>)) {
    BasicBlock *BB = Store->getParent();
    if (all_of(Latches, [&](BasicBlock *Latch) {
          return Dominators.dominates(BB, Latch);
        }))
      continue;
    for (BasicBlock *From : predecessors(BB))
      if (auto *Branch = dyn_cast<BranchInst>(From->getTerminator());
          Branch && Branch->isConditional() && !P.L->isLoopExiting(From))
        pretendRare(*Branch, *BB);
  }
}

/// Returns true if \p Old equals \p New wherever that is not poison, given that
/// the pairs in \p Twins do. Adds the pairs of phis that this rests on.
static bool isTwin(Value *New, Value *Old,
                   SmallMapVector<PHINode *, PHINode *, 8> &Twins) {
  if (New == Old || isa<PoisonValue>(New))
    return true;
  auto *NewPhi = dyn_cast<PHINode>(New), *OldPhi = dyn_cast<PHINode>(Old);
  if (!NewPhi || !OldPhi || NewPhi->getParent() != OldPhi->getParent() ||
      New->getType() != Old->getType() || OldPhi->hasPoisonGeneratingFlags())
    return false;
  if (auto [It, IsNew] = Twins.try_emplace(NewPhi, OldPhi); !IsNew)
    return It->second == OldPhi;
  return all_of(NewPhi->blocks(), [&](BasicBlock *From) {
    return isTwin(NewPhi->getIncomingValueForBlock(From),
                  OldPhi->getIncomingValueForBlock(From), Twins);
  });
}

/// GVN has often kept the value in a register already, to save the load. A
/// second register for the store would stop the vectoriser.
static void mergeTwins(BasicBlock &Header, ArrayRef<PHINode *> OldPhis) {
  for (PHINode &New : Header.phis())
    for (PHINode *Old : OldPhis) {
      SmallMapVector<PHINode *, PHINode *, 8> Twins;
      if (is_contained(OldPhis, &New) || !isTwin(&New, Old, Twins))
        continue;
      for (auto [Ours, Theirs] : Twins)
        Ours->replaceAllUsesWith(Theirs);
      break;
    }
}

void layline::promote(ArrayRef<Promotable> Chosen, Function &F,
                      FunctionAnalysisManager &FAM) {
  DominatorTree &Dominators = FAM.getResult<DominatorTreeAnalysis>(F);
  for (const Promotable &P : Chosen) {
    keepBranches(P, Dominators);
    makeRoom(P, Dominators, FAM.getResult<LoopAnalysis>(F));
  }
  MapVector<BasicBlock *, SmallVector<PHINode *, 4>> OldPhis;
  for (const Promotable &P : Chosen)
    OldPhis[P.L->getHeader()] =
        to_vector<4>(make_pointer_range(P.L->getHeader()->phis()));
  std::vector<Rewriter> Rewriters;
  for (const Promotable &P : Chosen)
    Rewriters.emplace_back(P, F);

  // Where one loop's exit is the next one's entry, the store has to come first.
  for (const Rewriter &R : Rewriters)
    R.writeBack();
  SmallVector<AllocaInst *, 8> Variables;
  for (const Rewriter &R : Rewriters) {
    R.load();
    append_values(Variables, R.Register, R.IsDirty);
  }
  for (const Rewriter &R : Rewriters)
    R.replaceAccesses();
  for (const Promotable &P : Chosen)
    for (Instruction *I : P.Accesses)
      I->eraseFromParent();
  Dominators.recalculate(F);
  PromoteMemToReg(Variables, Dominators);
  for (const auto &[Header, Phis] : OldPhis)
    mergeTwins(*Header, Phis);
}
