//===- WithoutLoad.cpp - Promote with no load before the loop -------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "WithoutLoad.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/LoopInfo.h"

using namespace llvm;
using namespace layline;

/// Returns true if \p Location holds \p V at the end of \p Last.
static bool holds(const MemoryLocation &Location, Value *V, BasicBlock *Last,
                  AAResults &Aliases) {
  unsigned Left = 300;
  SmallDenseMap<BasicBlock *, Value *, 8> Seen;
  SmallVector<std::pair<BasicBlock *, Value *>, 8> Work = {{Last, V}};
  while (!Work.empty()) {
    auto [BB, Wanted] = Work.pop_back_val();
    if (auto [It, IsNew] = Seen.try_emplace(BB, Wanted); !IsNew) {
      if (It->second != Wanted)
        return false;
      continue;
    }
    // The scan ends at whatever makes the value, the address or the content.
    auto Ends = [&, Wanted = Wanted](Instruction &I) {
      return !--Left || &I == Location.Ptr ||
             (&I == Wanted &&
              (!isa<PHINode>(I) || I.hasPoisonGeneratingFlags())) ||
             isModSet(Aliases.getModRefInfo(&I, Location));
    };
    auto It = find_if(reverse(*BB), Ends);
    if (It == BB->rend() && !pred_empty(BB)) {
      for (BasicBlock *From : predecessors(BB))
        Work.emplace_back(From, Wanted->DoPHITranslation(BB, From));
      continue;
    }
    if (It == BB->rend() || !Left ||
        getLoadStorePointerOperand(&*It) != Location.Ptr || It->isVolatile() ||
        It->isAtomic())
      return false;
    // A load that was speculated may have a range that makes our value poison.
    if (isa<StoreInst>(*It)
            ? It->getOperand(0) != Wanted
            : &*It != Wanted || (It->hasPoisonGeneratingMetadata() &&
                                 !It->hasMetadata(LLVMContext::MD_noundef)))
      return false;
  }
  return true;
}

Value *layline::findInitialValue(const Loop &L, const MemoryLocation &Location,
                                 Type *Type, AAResults &Aliases) {
  if (BasicBlock *Before = L.getLoopPredecessor())
    for (PHINode &Phi : L.getHeader()->phis())
      if (Value *Start = Phi.getIncomingValueForBlock(Before);
          Phi.getType() == Type && holds(Location, Start, Before, Aliases))
        return Start;
  return nullptr;
}

std::optional<Instruction::BinaryOps>
layline::findAccumulation(const Promotable &P) {
  if (!P.Type->isIntegerTy() || !P.Barriers.empty() || P.Accesses.size() % 2)
    return std::nullopt;
  std::optional<Instruction::BinaryOps> Result;
  // The accesses of a block are in its order.
  for (size_t I = 0; I < P.Accesses.size(); I += 2) {
    Instruction *Load = P.Accesses[I], *Store = P.Accesses[I + 1];
    auto *Step = dyn_cast<BinaryOperator>(Store->getOperand(0));
    if (!isa<LoadInst>(Load) || !isa<StoreInst>(Store) || !Step ||
        Load->getParent() != Store->getParent() || !Load->hasOneUse() ||
        Load->user_back() != Step || !Step->hasOneUse())
      return std::nullopt;
    Instruction::BinaryOps Operation = Step->getOpcode();
    if (Operation == Instruction::Sub && Step->getOperand(0) == Load)
      Operation = Instruction::Add;
    if (!Instruction::isAssociative(Operation) ||
        Result.value_or(Operation) != Operation)
      return std::nullopt;
    Result = Operation;
  }
  return Result;
}
