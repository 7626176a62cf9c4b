//===- CodeSize.cpp - The machine code that IR becomes --------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Support/CodeSize.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

bool layline::isRealCall(const Instruction &I) {
  return isa<CallBase>(I) && !isa<IntrinsicInst>(I);
}

unsigned layline::codeSize(const Instruction &I) {
  if (const auto *Intrinsic = dyn_cast<IntrinsicInst>(&I))
    return Intrinsic->isAssumeLikeIntrinsic() ? 0 : 2;
  if (const auto *Call = dyn_cast<CallBase>(&I))
    return 2 + Call->arg_size();
  if (const auto *Switch = dyn_cast<SwitchInst>(&I))
    return 2 + Switch->getNumCases();
  if (const auto *Address = dyn_cast<GetElementPtrInst>(&I))
    return !Address->hasAllConstantIndices();
  if (const auto *Local = dyn_cast<AllocaInst>(&I))
    return !Local->isStaticAlloca();
  if (const auto *Branch = dyn_cast<BranchInst>(&I))
    return Branch->isConditional();
  return !isa<PHINode, ReturnInst, UnreachableInst, TruncInst, PtrToIntInst,
              IntToPtrInst, BitCastInst, FreezeInst, ExtractValueInst>(I);
}

unsigned layline::codeSize(const BasicBlock &BB) {
  return sum_of(
      map_range(BB, [](const Instruction &I) { return codeSize(I); }));
}

unsigned layline::codeSize(const Function &F) {
  return sum_of(
      map_range(F, [](const BasicBlock &BB) { return codeSize(BB); }));
}
