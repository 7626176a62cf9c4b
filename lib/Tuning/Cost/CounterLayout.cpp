//===- CounterLayout.cpp - What a function's counters count ---------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CounterLayout.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace layline;

/// Returns the symbol that \p I will call, if this file does not define it.
static StringRef declaredCallee(const Instruction &I) {
  if (const auto *Copy = dyn_cast<MemIntrinsic>(&I))
    return isa<Constant>(Copy->getLength()) ? ""
           : isa<MemSetInst>(Copy)          ? "memset"
           : isa<MemMoveInst>(Copy)         ? "memmove"
                                            : "memcpy";
  const auto *Call = dyn_cast<CallBase>(&I);
  const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
  // Timing needs code after the call, which must run exactly once.
  if (!Callee || !Callee->isDeclaration() || Callee->isIntrinsic() ||
      Call->isMustTailCall() || Call->doesNotReturn() ||
      Call->hasFnAttr(Attribute::ReturnsTwice))
    return "";
  return GlobalValue::dropLLVMManglingEscape(Callee->getName());
}

bool layline::isCounted(const Function &F) {
  return !F.isDeclaration() && !F.hasFnAttribute(Attribute::Naked) &&
         !F.hasFnAttribute(Attribute::NoProfile);
}

bool layline::mayRunElsewhere(const Function &F) {
  return F.isWeakForLinker() || F.hasAvailableExternallyLinkage();
}

CounterLayout::CounterLayout(Function &F) {
  std::string Shape;
  raw_string_ostream OS(Shape);
  for (BasicBlock &BB : F) {
    for (Instruction &I : BB)
      if (StringRef Callee = declaredCallee(I); !Callee.empty()) {
        Calls.push_back({&I, Callee, Blocks});
        OS << Callee << ' ';
      }
    OS << succ_size(&BB) << ';';
    ++Blocks;
  }
  Hash = xxh3_64bits(Shape);
}
