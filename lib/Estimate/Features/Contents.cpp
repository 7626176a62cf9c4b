//===- Contents.cpp - What blocks, regions and loops contain --------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Estimate/Features/Contents.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace layline;

Tally &Tally::operator+=(const Tally &Other) {
  Size += Other.Size;
  Blocks += Other.Blocks;
  Calls += Other.Calls;
  Loads += Other.Loads;
  Stores += Other.Stores;
  Loops += Other.Loops;
  RareBlocks += Other.RareBlocks;
  About |= Other.About;
  return *this;
}

std::pair<const Value *, int64_t>
layline::addressOf(const Instruction &Access) {
  int64_t Offset = 0;
  const Value *Base = GetPointerBaseWithConstantOffset(
      getLoadStorePointerOperand(&Access), Offset, Access.getDataLayout());
  return {Base, Offset};
}

void Contents::readBlock(const BasicBlock &BB, ModuleFacts &Module) {
  constexpr unsigned MaxStores = 8;
  BlockContents &B = Blocks[BB.getNumber()];
  for (const Instruction &I : BB) {
    const auto *Intrinsic = dyn_cast<IntrinsicInst>(&I);
    if (isa<PHINode>(I) || (Intrinsic && Intrinsic->isAssumeLikeIntrinsic()))
      continue;
    ++B.Own.Size;
    if (I.getType()->isVectorTy())
      B.Own.About |= bit(Topic::Vector);
    else if (I.getType()->isFloatingPointTy())
      B.Own.About |= bit(Topic::Float);

    if (const auto *Store = dyn_cast<StoreInst>(&I)) {
      ++B.Own.Stores;
      if (auto &Same = Stores[addressOf(I)]; Same.size() < MaxStores)
        Same.push_back(Store);
    } else if (const auto *Call = dyn_cast<CallBase>(&I)) {
      if (Intrinsic && !isa<MemIntrinsic>(I))
        continue;
      ++B.Own.Calls;
      const Function *Callee = Call->getCalledFunction();
      if (!B.FirstCallee)
        B.FirstCallee = Callee;
      if (Call->isIndirectCall())
        B.Own.About |= bit(Topic::Indirect);
      else if (Callee == BB.getParent())
        B.Own.About |= bit(Topic::Recursion);
    } else if (isa<LoadInst>(I)) {
      ++B.Own.Loads;
    } else {
      continue;
    }

    for (const Value *Operand : I.operand_values()) {
      const auto *GV = dyn_cast<GlobalValue>(Operand);
      if (!GV)
        continue;
      Topics About = Module.symbol(*GV).About;
      // Loading a variable called "error" does not report an error.
      B.Own.About |= isa<LoadInst>(I) ? About & bit(Topic::Stderr) : About;
    }
  }
}

static LoopMarks loopHistory(const Loop &L) {
  MDNode *ID = L.getLoopID();
  auto Mark = [&](StringRef Name, LoopMarks Flag) {
    return flagIf(findOptionMDForLoopID(ID, Name), Flag);
  };
  return Mark("llvm.loop.isvectorized", LoopMarks::Vectorized) |
         Mark("llvm.loop.unroll.disable", LoopMarks::UnrollDisabled) |
         Mark("llvm.loop.peeled.count", LoopMarks::Peeled);
}

Contents::Contents(const Function &F, const FunctionFacts &Facts,
                   ModuleFacts &Module)
    : Blocks(F.getMaxBlockNumber()) {
  for (const BasicBlock &BB : F) {
    readBlock(BB, Module);
    BlockContents &B = Blocks[BB.getNumber()];
    B.Position = NumBlocks++;
    B.Own.Blocks = 1;
    B.Own.Loops = Facts.Loops.isLoopHeader(&BB);
    B.Own.RareBlocks = Facts.rarity(BB) != Rarity::Usual;
    B.Region = B.Own;

    // A switch with many cases for one block is still one predecessor.
    SmallPtrSet<const BasicBlock *, 4> Seen;
    bool Exits = false;
    for (const BasicBlock *Next : successors(&BB)) {
      Blocks[Next->getNumber()].Predecessors += Seen.insert(Next).second;
      Exits |=
          Facts.exitsLoop(BB, *Next) && Facts.rarity(*Next) == Rarity::Usual;
    }
    if (const Loop *L = Facts.Loops.getLoopFor(&BB)) {
      LoopContents &Inside = Loops[L];
      Inside.Own += B.Own;
      Inside.Exits += Exits;
      if (B.Own.Loops) {
        Inside.Phis = range_size(BB.phis());
        Inside.History = loopHistory(*L);
      }
    }
  }

  // Sum up each region. The topics of its rare blocks are left out, or any
  // region with an assertion in it would be about errors.
  for (const DomTreeNode *Node : post_order(Facts.Dominators.getRootNode())) {
    if (!Node->getIDom())
      continue;
    Tally Below = of(*Node->getBlock()).Region;
    if (Facts.rarity(*Node->getBlock()) != Rarity::Usual)
      Below.About = 0;
    Blocks[Node->getIDom()->getBlock()->getNumber()].Region += Below;
  }
}

ArrayRef<const StoreInst *> Contents::storesTo(const LoadInst &Load) const {
  auto It = Stores.find(addressOf(Load));
  if (It == Stores.end())
    return {};
  return It->second;
}
