//===- PromotionSafety.cpp - What may stay in a register ------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Promotion changes a loop in three ways. Each is safe for the reasons below,
// and the code refers to them by number.
//
// A. A store is delayed, to an exit of the loop or to a "barrier" call. It is
//    made only if the loop made one, so no thread and no read-only page sees a
//    store that the program lacks (C11 5.1.2.4, C++ [intro.races]). Nothing
//    that it passes on the way can tell:
//    1. Another store is to other bytes, as proved from addresses alone.
//       Types prove nothing here, since a store may change the type of memory
//       (C11 6.5p6, C++ [basic.life]): if a long and then a double are stored
//       in one cell, both stores are right, and the double has to be the last.
//    2. A load is from other bytes, or has a type that may not read ours (C11
//       6.5p7, C++ [basic.lval]). By 1, no store in between has given the
//       bytes the load's type.
//    3. A call is a barrier unless it returns, cannot publish the store to a
//       thread or a signal handler, and is like the accesses of 1 and 2.
//    4. There is no atomic or volatile access, and no fence.
//    5. The store is the program's own. A counter for coverage or profiling is
//       read by a run-time library that the IR does not show.
// B. A load takes the value that was last stored or loaded.
//    1. No store has changed it since. For a location that the loop only reads,
//       types do prove this: after a store of another type, the load would be
//       undefined until one of its own type, and that one would alias.
//    2. It is loaded again after each barrier.
//    3. A register holds it exactly, and longjmp cannot bring an older back.
// C. A load is added before the loop, and after each barrier.
//    1. It cannot trap: the memory exists, or the loop is sure to access it, or
//       to access its page, which a test for overlap can check.
//    2. It may race, or read an object of another type, where the program would
//       not have loaded. So it carries no metadata, which makes its value at
//       worst undefined, and that value is then never used.
//    3. No sanitiser is there to report it.
//    Two kinds of location need no such load. One is already in a register. The
//    other is only added to, so that the sum can be added when it is stored.
//
//===----------------------------------------------------------------------===//

#include "Promotable.h"
#include "WithoutLoad.h"
#include "layline/Support/Eligibility.h"
#include "layline/Support/Reasons.h"
#include "layline/Transforms/LoopTransforms.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/Loads.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/LoopIterator.h"
#include "llvm/Analysis/MustExecute.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/ProfileData/InstrProf.h"

using namespace llvm;
using namespace layline;

/// Larger loops have no register to spare, and the search is quadratic.
static constexpr unsigned MaxInstructions = 300;

static bool isPlainAccess(const Instruction &I) {
  return isa<LoadInst, StoreInst>(I) && !I.isAtomic() && !I.isVolatile();
}

/// Returns true if \p Call is a barrier for every location (A3).
static bool mayLeaveOrSynchronise(const CallBase &Call) {
  if (isa<InvokeInst>(Call) || Call.isVolatile() ||
      !isGuaranteedToTransferExecutionToSuccessor(&Call))
    return true;
  if (Call.doesNotAccessMemory() || isa<MemIntrinsic>(Call))
    return false;
  // A function with a signal fence is nosync, but may write any memory.
  return !Call.hasFnAttr(Attribute::NoSync) ||
         isModSet(Call.getMemoryEffects().getModRef(IRMemLocation::Other));
}

/// Returns true if \p P is a counter of the compiler's own (A5).
static bool isInstrumentation(const Promotable &P) {
  // A profile counter that is moved at run time is reached through an integer.
  const Value *Object = getUnderlyingObject(P.Address);
  StringRef Name = isa<GlobalVariable>(Object) ? Object->getName() : "";
  return isa<IntToPtrInst>(Object) ||
         Name.starts_with(getInstrProfCountersVarPrefix()) ||
         Name.starts_with(getInstrProfBitmapVarPrefix()) ||
         any_of(P.Accesses, [](const Instruction *I) {
           return I->hasMetadata(LLVMContext::MD_nosanitize);
         });
}

/// Returns true if floating-point values of \p F may be in x87 registers, which
/// do not round them as a store does (B3).
static bool mayUseX87(const Function &F) {
  const Triple &Target = F.getParent()->getTargetTriple();
  return Target.isX86_32() ||
         (Target.isX86() &&
          is_contained(
              split(F.getFnAttribute("target-features").getValueAsString(),
                    ','),
              "-sse2"));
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

/// Gives \p Reason for all that \p L accesses at an invariant address.
static void leaveAll(Loop &L, StringRef Reason) {
  if (wantsReasons(*L.getHeader()->getModule()))
    for (BasicBlock *BB : L.blocks())
      for (Instruction &I : *BB)
        if (isPlainAccess(I) &&
            L.isLoopInvariant(getLoadStorePointerOperand(&I)))
          setWhyLeft(I, Reason);
}

namespace {
class LoopSearch {
public:
  LoopSearch(Loop &L, FunctionAnalysisManager &FAM, bool MayConflict)
      : L(L), F(*L.getHeader()->getParent()), FAM(FAM),
        MayConflict(MayConflict) {}

  void run(std::vector<Promotable> &Found);

private:
  std::optional<StringRef> whyNot(Promotable &P) const;
  bool canLoadBefore(Promotable &P) const;

  Loop &L;
  Function &F;
  FunctionAnalysisManager &FAM;
  bool MayConflict;
  /// All that touches memory or may not pass control on.
  SmallVector<Instruction *, 32> Effects;
};
} // namespace

static bool isInGlobal(const Promotable &P, const DataLayout &DL) {
  return isa<GlobalVariable>(P.Address->stripInBoundsConstantOffsets()) &&
         isDereferenceableAndAlignedPointer(P.Address, P.Type, P.Alignment, DL);
}

/// Returns true if \p Address is a later field of the object that holds \p P.
static bool isLaterField(const Value *Address, const Promotable &P,
                         const DataLayout &DL) {
  // One that is further would too often be on another page.
  constexpr uint64_t MaxOffset = 256;
  auto Split = [&](const Value *Pointer) {
    APInt Offset(DL.getIndexTypeSizeInBits(Pointer->getType()), 0);
    Pointer = Pointer->stripAndAccumulateInBoundsConstantOffsets(DL, Offset);
    return std::pair(Pointer, Offset.getLimitedValue(MaxOffset));
  };
  auto [Base, Ours] = Split(P.Address);
  auto [OtherBase, Theirs] = Split(Address);
  return Base == OtherBase && Theirs < MaxOffset &&
         Ours + DL.getTypeStoreSize(P.Type) <= Theirs;
}

/// Checks C1.
bool LoopSearch::canLoadBefore(Promotable &P) const {
  // A reference was valid when the function began, but may have been deleted.
  const Value *Object = getUnderlyingObject(P.Address);
  if ((isa<AllocaInst>(Object) || !Object->canBeFreed()) &&
      isDereferenceableAndAlignedPointer(P.Address, P.Type, P.Alignment,
                                         F.getDataLayout()))
    return true;
  SimpleLoopSafetyInfo Safety;
  Safety.computeLoopSafetyInfo(&L);
  const DominatorTree &Dominators = FAM.getResult<DominatorTreeAnalysis>(F);
  // A cycle within the loop might not end.
  LoopInfo &Loops = FAM.getResult<LoopAnalysis>(F);
  LoopBlocksRPO Blocks(&L);
  Blocks.perform(&Loops);
  bool HasInnerCycle =
      !L.isInnermost() ||
      containsIrreducibleCFG<const BasicBlock *>(Blocks, Loops);
  SmallVector<BasicBlock *, 4> Ends;
  L.getExitingBlocks(Ends);
  L.getLoopLatches(Ends);
  auto IsSure = [&](const Instruction *I) {
    const BasicBlock *BB = I->getParent();
    // Of another block, LLVM can be asked only if the loop has a preheader.
    return isPlainAccess(*I) &&
           (BB == L.getHeader()
                ? Safety.isGuaranteedToExecute(*I, &Dominators, &L)
                : !HasInnerCycle && !Safety.anyBlockMayThrow() &&
                      all_of(Ends, [&](const BasicBlock *End) {
                        return Dominators.dominates(BB, End);
                      }));
  };
  if (any_of(P.Accesses, IsSure))
    return true;
  for (Instruction *I : Effects)
    if (Value *Address = getLoadStorePointerOperand(I);
        MayConflict && IsSure(I) && L.isLoopInvariant(Address) &&
        isLaterField(Address, P, F.getDataLayout())) {
      P.Neighbour = Address;
      return true;
    }
  return false;
}

std::optional<StringRef> LoopSearch::whyNot(Promotable &P) const {
  const DataLayout &DL = F.getDataLayout();
  P.Type = getLoadStoreType(P.Accesses.front());
  P.Alignment = getLoadStoreAlignment(P.Accesses.front());
  // Of the metadata, only types hold for the whole loop. An alias scope may be
  // for one iteration.
  AAMDNodes Types;
  Types.TBAA = P.Accesses.front()->getAAMetadata().TBAA;
  for (const Instruction *I : P.Accesses) {
    if (getLoadStoreType(I) != P.Type)
      return "it is accessed as more than one type";
    P.Alignment = std::min(P.Alignment, getLoadStoreAlignment(I));
    Types = Types.merge(I->getAAMetadata());
  }
  if (isInstrumentation(P))
    return "it may be a counter for coverage or profiling";
  if (!P.Type->isIntOrPtrTy() && !P.Type->isFloatTy() && !P.Type->isDoubleTy())
    return "it does not fit in a register";
  if (P.Type->isFloatingPointTy() && mayUseX87(F))
    return "an x87 register would not round it";

  MemoryLocation Typed(P.Address, DL.getTypeStoreSize(P.Type), Types);
  MemoryLocation Untyped = Typed.getWithoutAATags();
  AAResults &Aliases = FAM.getResult<AAManager>(F);
  bool IsStored = P.isStored();
  for (Instruction *I : Effects) {
    // A1, or else A2 and B1.
    const MemoryLocation &Location =
        IsStored && I->mayWriteToMemory() ? Untyped : Typed;
    if (auto *Call = dyn_cast<CallBase>(I)) {
      if (!mayLeaveOrSynchronise(*Call) &&
          isNoModRef(Aliases.getModRefInfo(I, Location)))
        continue;
      // Anything else might be freed by it, or not be allocated before it (C1).
      if (!isInGlobal(P, DL))
        return "a call might use it";
      P.Barriers.push_back(Call);
    } else if (!isPlainAccess(*I)) { // A4.
      return "the loop has an atomic or volatile access";
    } else if (getLoadStorePointerOperand(I) != P.Address &&
               (IsStored || isa<StoreInst>(I))) {
      MemoryLocation Other = MemoryLocation::get(I);
      AliasResult Result = Aliases.alias(Other, Location);
      if (Result == AliasResult::NoAlias)
        continue;
      if (!MayConflict || Result != AliasResult::MayAlias ||
          Other.Size.isScalable() || getLoadStoreAddressSpace(I) ||
          P.Address->getType()->getPointerAddressSpace())
        return MightAlias;
      P.Conflicts.push_back(I);
    }
  }
  if (!P.isLoaded())
    return std::nullopt;
  P.Initial = findInitialValue(L, Typed, P.Type, Aliases);
  if (P.Initial || canLoadBefore(P))
    return std::nullopt;
  P.Accumulates = findAccumulation(P);
  if (!P.Accumulates)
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
        return leaveAll(L, "a call in each iteration might use it");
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
    if (!IsStored && !MayConflict &&
        !isa<GlobalVariable>(P.Address->stripInBoundsConstantOffsets())) {
      if (wantsReasons(*F.getParent()))
        remarkNotPromoted(P, whyNot(P).value_or(""));
      continue;
    }
    std::optional<StringRef> Reason = whyNot(P);
    if (Reason && !MayConflict)
      remarkNotPromoted(P, *Reason);
    else if (!Reason && (MayConflict ? P.Barriers.empty()
                                     : IsStored || !P.Barriers.empty()))
      Found.push_back(std::move(P));
  }
}

void layline::remarkNotPromoted(const Promotable &P, StringRef Reason) {
  for (Instruction *I : P.Accesses)
    setWhyLeft(*I, Reason);
  const auto *Store = find_if(P.Accesses, IsaPred<StoreInst>);
  if (Store == P.Accesses.end())
    return;
  OptimizationRemarkEmitter((*Store)->getFunction(), /*BFI=*/nullptr).emit([&] {
    return OptimizationRemarkMissed(RemarkPassName, "NotPromoted", *Store)
           << "left a store in its loop: " << ore::NV("Reason", Reason);
  });
}

static std::vector<Promotable> findIn(ArrayRef<Loop *> Loops, Function &F,
                                      FunctionAnalysisManager &FAM,
                                      bool MayConflict) {
  // These would report the added load (C3).
  constexpr Attribute::AttrKind Sanitisers[] = {
      Attribute::SanitizeAddress, Attribute::SanitizeHWAddress,
      Attribute::SanitizeMemory,  Attribute::SanitizeMemTag,
      Attribute::SanitizeThread,  Attribute::SanitizeType};
  std::vector<Promotable> Found;
  if (F.isPresplitCoroutine() ||
      any_of(Sanitisers, [&](auto Kind) { return F.hasFnAttribute(Kind); }))
    return Found;
  for (Loop *L : Loops)
    if (hasPlainShape(*L))
      LoopSearch(*L, FAM, MayConflict).run(Found);
    else if (!MayConflict)
      leaveAll(*L, "the loop is large, or has a landing pad or computed goto");
  // After a longjmp, registers are as they were at any earlier time (B3).
  if (!Found.empty() && F.callsFunctionThatReturnsTwice())
    Found.clear();
  return Found;
}

std::vector<Promotable> layline::findPromotable(Function &F,
                                                FunctionAnalysisManager &FAM) {
  if (hasSingleElement(F))
    return {};
  return findIn(FAM.getResult<LoopAnalysis>(F).getLoopsInPreorder(), F, FAM,
                /*MayConflict=*/false);
}

std::vector<Promotable>
layline::findPromotableIfApart(Loop &L, FunctionAnalysisManager &FAM) {
  return findIn(&L, *L.getHeader()->getParent(), FAM, /*MayConflict=*/true);
}
