//===- Reasons.cpp - Why an instruction was left --------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Support/Reasons.h"
#include "llvm/IR/Module.h"

using namespace llvm;

static constexpr StringLiteral Mark = "layline.why";

void layline::askForReasons(Module &M) { M.getOrInsertNamedMetadata(Mark); }

bool layline::wantsReasons(const Module &M) { return M.getNamedMetadata(Mark); }

void layline::setWhyLeft(Instruction &I, const Twine &Reason) {
  LLVMContext &Context = I.getContext();
  if (wantsReasons(*I.getModule()))
    I.setMetadata(Mark,
                  MDNode::get(Context, MDString::get(Context, Reason.str())));
}

StringRef layline::whyLeft(const Instruction &I) {
  const MDNode *Node = I.getMetadata(Mark);
  return Node ? cast<MDString>(Node->getOperand(0))->getString() : "";
}
