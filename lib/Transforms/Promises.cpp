//===- Promises.cpp - Hide what a loop promises ---------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Promises.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/LoopInfo.h"

using namespace llvm;
using namespace layline;

HiddenPromises::HiddenPromises(Loop &L, ArrayRef<Instruction *> Accesses)
    : BackEdge(L.getLoopLatch()->getTerminator()),
      Properties(BackEdge->getMetadata(LLVMContext::MD_loop)),
      Attributes(BackEdge->getFunction()->getAttributes()) {
  BackEdge->setMetadata(LLVMContext::MD_loop, nullptr);
  BackEdge->getFunction()->removeFnAttr(Attribute::MustProgress);
  BackEdge->getFunction()->removeFnAttr(Attribute::WillReturn);

  SmallSetVector<Instruction *, 32> Stale(Accesses.begin(), Accesses.end());
  for (size_t Index = 0; Index < Stale.size(); ++Index) {
    Instruction *I = Stale[Index];
    if (I->hasPoisonGeneratingFlags())
      All.push_back({I, I->getParent(), PoisonFlags(I)});
    I->dropPoisonGeneratingAnnotations();
    for (User *U : I->users())
      if (L.contains(cast<Instruction>(U)))
        Stale.insert(cast<Instruction>(U));
  }
}

HiddenPromises::~HiddenPromises() {
  BackEdge->setMetadata(LLVMContext::MD_loop, Properties);
  BackEdge->getFunction()->setAttributes(Attributes);
  for (Flagged &Each : All)
    if (auto *I = cast_or_null<Instruction>(Each.I);
        I && I->getParent() == Each.Parent)
      Each.Flags.apply(I);
}
