//===- PromotionSafety.cpp - What may stay in a register ------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A store is only ever delayed, and never past anything that could tell: an
// access that may alias, a call that may read, leave or synchronise, or an
// atomic or volatile access. A load is added only where it cannot trap.
//
//===----------------------------------------------------------------------===//

#include "Promotable.h"
#include "layline/Estimate/Eligibility.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/Loads.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/MustExecute.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace layline;

/// Larger loops have no register to spare, and the search is quadratic.
static constexpr unsigned MaxInstructions = 300;

static bool isPlainAccess(const Instruction &I) {
  return isa<LoadInst, StoreInst>(I) && !I.isAtomic() && !I.isVolatile();
}

/// Returns true if \p Call is a barrier for every location.
static bool mayLeaveOrSynchronise(const CallBase &Call) {
  return isa<InvokeInst>(Call) ||
         !isGuaranteedToTransferExecutionToSuccessor(&Call) ||
         Call.isVolatile() ||
         !(Call.doesNotAccessMemory() || Call.hasFnAttr(Attribute::NoSync) ||
           isa<MemIntrinsic>(Call));
}

/// Returns true if code can be put on each edge into and out of \p L, and
/// behind each call.
static bool hasPlainShape(const Loop &L) {
  auto IsPlain = [](const BasicBlock *BB) {
    return isa<BranchInst, SwitchInst, InvokeInst>(BB->getTerminator());
  };
  unsigned Size = 0;
  for (const BasicBlock *BB : L.blocks()) {
    Size += BB->size();
    if (!IsPlain(BB) || BB->isEHPad() || Size > MaxInstructions)
      return false;
  }
  return !L.hasNoExitBlocks() && all_of(predecessors(L.getHeader()), IsPlain);
}

namespace {
class LoopSearch {
public:
  LoopSearch(Loop &L, FunctionAnalysisManager &FAM)
      : L(L), F(*L.getHeader()->getParent()), FAM(FAM) {}

  void run(std::vector<Promotable> &Found);

private:
  std::optional<StringRef> whyNot(Promotable &P) const;
  bool canLoadBefore(const Promotable &P) const;

  Loop &L;
  Function &F;
  FunctionAnalysisManager &FAM;
  /// All that touches memory or may not pass control on.
  SmallVector<Instruction *, 32> Effects;
};
} // namespace

static bool isInGlobal(const Promotable &P, const DataLayout &DL) {
  return isa<GlobalVariable>(P.Address->stripInBoundsConstantOffsets()) &&
         isDereferenceableAndAlignedPointer(P.Address, P.Type, P.Alignment, DL);
}

bool LoopSearch::canLoadBefore(const Promotable &P) const {
  if (isDereferenceableAndAlignedPointer(P.Address, P.Type, P.Alignment,
                                         F.getDataLayout()))
    return true;
  SimpleLoopSafetyInfo Safety;
  Safety.computeLoopSafetyInfo(&L);
  const DominatorTree &Dominators = FAM.getResult<DominatorTreeAnalysis>(F);
  return any_of(P.Accesses, [&](const Instruction *I) {
    return Safety.isGuaranteedToExecute(*I, &Dominators, &L);
  });
}

std::optional<StringRef> LoopSearch::whyNot(Promotable &P) const {
  const DataLayout &DL = F.getDataLayout();
  P.Type = getLoadStoreType(P.Accesses.front());
  P.Alignment = getLoadStoreAlignment(P.Accesses.front());
  P.Tags = P.Accesses.front()->getAAMetadata();
  for (const Instruction *I : P.Accesses) {
    if (getLoadStoreType(I) != P.Type)
      return "it is accessed as more than one type";
    P.Alignment = std::min(P.Alignment, getLoadStoreAlignment(I));
    P.Tags = P.Tags.merge(I->getAAMetadata());
  }
  if (!P.Type->isIntOrPtrTy() && !P.Type->isFloatTy() && !P.Type->isDoubleTy())
    return "it does not fit in a register";
  if (P.Type->isFloatingPointTy() &&
      F.getParent()->getTargetTriple().isX86_32())
    return "an x87 register would not round it";
  // A scope may hold for one iteration only.
  P.Tags.Scope = P.Tags.NoAlias = nullptr;

  MemoryLocation Location(P.Address, DL.getTypeStoreSize(P.Type), P.Tags);
  AAResults &Aliases = FAM.getResult<AAManager>(F);
  for (Instruction *I : Effects) {
    if (auto *Call = dyn_cast<CallBase>(I)) {
      if (!mayLeaveOrSynchronise(*Call) &&
          isNoModRef(Aliases.getModRefInfo(I, Location)))
        continue;
      // Anything else might be freed by it, or not be allocated before it.
      if (!isInGlobal(P, DL))
        return "a call might use it";
      P.Barriers.push_back(Call);
    } else if (!isPlainAccess(*I)) {
      return "the loop has an atomic or volatile access";
    } else if (getLoadStorePointerOperand(I) != P.Address &&
               !Aliases.isNoAlias(MemoryLocation::get(I), Location)) {
      return "another access might alias it";
    }
  }
  if (P.isLoaded() && !canLoadBefore(P))
    return "to load it before the loop might trap";
  return std::nullopt;
}

void LoopSearch::run(std::vector<Promotable> &Found) {
  MapVector<Value *, Promotable> Locations;
  const DominatorTree &Dominators = FAM.getResult<DominatorTreeAnalysis>(F);
  const BasicBlock *Latch = L.getLoopLatch();
  for (BasicBlock *BB : L.blocks())
    for (Instruction &I : *BB) {
      // With a barrier in every iteration, nothing would pay.
      if (auto *Call = dyn_cast<CallBase>(&I);
          Call && mayLeaveOrSynchronise(*Call) && Latch &&
          Dominators.dominates(BB, Latch))
        return;
      if (I.mayReadOrWriteMemory() || I.mayHaveSideEffects() ||
          isa<InvokeInst>(I))
        Effects.push_back(&I);
      if (isPlainAccess(I) && L.isLoopInvariant(getLoadStorePointerOperand(&I)))
        Locations[getLoadStorePointerOperand(&I)].Accesses.push_back(&I);
    }

  for (auto &Entry : Locations) {
    Promotable &P = Entry.second;
    P.L = &L;
    P.Address = Entry.first;
    // LICM hoists what is only read, unless a call is in the way.
    bool IsStored = P.isStored();
    if (!IsStored &&
        !isa<GlobalVariable>(P.Address->stripInBoundsConstantOffsets()))
      continue;
    std::optional<StringRef> Reason = whyNot(P);
    if (Reason)
      remarkNotPromoted(P, *Reason);
    else if (IsStored || !P.Barriers.empty())
      Found.push_back(std::move(P));
  }
}

void layline::remarkNotPromoted(const Promotable &P, StringRef Reason) {
  const auto *Store = find_if(P.Accesses, IsaPred<StoreInst>);
  if (Store == P.Accesses.end())
    return;
  OptimizationRemarkEmitter((*Store)->getFunction(), /*BFI=*/nullptr).emit([&] {
    return OptimizationRemarkMissed(RemarkPassName, "NotPromoted", *Store)
           << "left a store in its loop: " << ore::NV("Reason", Reason);
  });
}

std::vector<Promotable> layline::findPromotable(Function &F,
                                                FunctionAnalysisManager &FAM) {
  // A sanitiser would report the added load.
  constexpr Attribute::AttrKind Sanitisers[] = {
      Attribute::SanitizeAddress, Attribute::SanitizeHWAddress,
      Attribute::SanitizeMemory,  Attribute::SanitizeMemTag,
      Attribute::SanitizeThread,  Attribute::SanitizeType};
  std::vector<Promotable> Found;
  if (hasSingleElement(F) || F.isPresplitCoroutine() ||
      any_of(Sanitisers, [&](auto Kind) { return F.hasFnAttribute(Kind); }))
    return Found;
  for (Loop *L : FAM.getResult<LoopAnalysis>(F).getLoopsInPreorder())
    if (hasPlainShape(*L))
      LoopSearch(*L, FAM).run(Found);
  // After a longjmp, registers are as they were at any earlier time.
  if (!Found.empty() && F.callsFunctionThatReturnsTwice())
    Found.clear();
  return Found;
}
