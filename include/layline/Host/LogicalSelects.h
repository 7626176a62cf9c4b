//===- LogicalSelects.h - Keep conditions out of registers ------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// When SimplifyCFG joins two branches into "a || b", the select that stands for
// it gets the weights of the first. If those come from a hint, CodeGenPrepare
// makes the select a branch that sets a register, which a second branch tests.
// Without the weights, each half becomes one conditional jump.
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_HOST_LOGICALSELECTS_H
#define LAYLINE_HOST_LOGICALSELECTS_H

#include "llvm/IR/Function.h"
#include "llvm/IR/PatternMatch.h"

namespace layline::host {

inline void unweighLogicalSelects(llvm::Function &F) {
  using namespace llvm;
  for (BasicBlock &BB : F)
    for (Instruction &I : BB)
      if (isa<SelectInst>(I) && match(&I, PatternMatch::m_LogicalOp()))
        I.setMetadata(LLVMContext::MD_prof, nullptr);
}

} // namespace layline::host

#endif // LAYLINE_HOST_LOGICALSELECTS_H
