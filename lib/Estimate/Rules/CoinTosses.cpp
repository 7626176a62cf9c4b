//===- CoinTosses.cpp - Choices that no one can predict -------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Estimate/Rules/CoinTosses.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

using Slice = SmallSetVector<const Instruction *, 32>;

/// Returns the instructions of \p L that \p Operands are computed from, in this
/// iteration or an earlier one. It goes through neither a load nor a test.
template <typename RangeT>
static Slice sliceOf(RangeT Operands, const Loop &L) {
  constexpr unsigned MaxSize = 48;
  Slice Found;
  auto Add = [&](const Value *V) {
    if (const auto *I = dyn_cast<Instruction>(V); I && L.contains(I))
      Found.insert(I);
  };
  for_each(Operands, Add);
  for (size_t I = 0; I < Found.size() && I < MaxSize; ++I)
    if (!isa<LoadInst, CmpInst, CallBase>(Found[I]))
      for_each(Found[I]->operand_values(), Add);
  return Found;
}

/// Returns true if \p I halves a value again and again.
static bool halvesRepeatedly(const Instruction &I, const Loop &L) {
  return is_contained({Instruction::LShr, Instruction::AShr, Instruction::SDiv},
                      I.getOpcode()) &&
         isa<ConstantInt>(I.getOperand(1)) &&
         sliceOf(I.operand_values(), L).contains(&I);
}

/// Returns true if the outcome of \p Test helps to decide when \p L ends.
static bool decidesExit(const CmpInst &Test, const Loop &L) {
  SmallVector<BasicBlock *, 2> Exiting;
  L.getExitingBlocks(Exiting);
  for (const BasicBlock *BB : Exiting)
    for (const Instruction *I :
         sliceOf(BB->getTerminator()->operand_values(), L))
      if (isa<CmpInst>(I) && sliceOf(I->operand_values(), L).contains(&Test))
        return true;
  return false;
}

bool layline::isCoinToss(const Instruction &I, const LoopInfo &Loops) {
  const Loop *L = Loops.getLoopFor(I.getParent());
  const auto *Test =
      isa<SelectInst>(I) ? dyn_cast<ICmpInst>(I.getOperand(0)) : nullptr;
  if (!L || !Test || Test->isEquality())
    return false;
  // A search is predictable if its keys come in order. Moves then keep up with
  // branches only if each step is quick, and the next search can begin early.
  auto IsStep = [&](const Instruction *Step) {
    return halvesRepeatedly(*Step, *L) && !decidesExit(*Test, *L);
  };
  return any_of(sliceOf(Test->operand_values(), *L),
                [&](const Instruction *Load) {
                  if (!isa<LoadInst>(Load))
                    return false;
                  // The outcome decides where a later iteration looks.
                  Slice Address = sliceOf(Load->operand_values(), *L);
                  return Address.contains(Test) && any_of(Address, IsStep);
                });
}
