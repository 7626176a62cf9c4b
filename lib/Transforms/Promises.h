//===- Promises.h - Hide what a loop promises -------------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// ScalarEvolution takes it that a loop ends, and that an `add nsw` does not
// overflow. The program promises that of its own values. A copy with stale
// values may break the promise, in the very runs that a test has to find.
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_LIB_TRANSFORMS_PROMISES_H
#define LAYLINE_LIB_TRANSFORMS_PROMISES_H

#include "llvm/IR/Attributes.h"
#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"

namespace layline {

/// Takes those promises off a loop, for as long as it lives.
class HiddenPromises {
public:
  /// The loop has one latch, and the loads among \p Accesses may be stale.
  HiddenPromises(llvm::Loop &L, llvm::ArrayRef<llvm::Instruction *> Accesses);
  HiddenPromises(const HiddenPromises &) = delete;
  HiddenPromises &operator=(const HiddenPromises &) = delete;
  /// An instruction that has been hoisted does not get its flags back.
  ~HiddenPromises();

private:
  struct Flagged {
    llvm::WeakVH I;
    llvm::BasicBlock *Parent;
    llvm::PoisonFlags Flags;
  };

  llvm::Instruction *BackEdge;
  llvm::MDNode *Properties;
  llvm::AttributeList Attributes;
  llvm::SmallVector<Flagged, 8> All;
};

} // namespace layline

#endif // LAYLINE_LIB_TRANSFORMS_PROMISES_H
