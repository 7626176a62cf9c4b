//===- LoopCopy.h - Make a second version of a loop -------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_LIB_TRANSFORMS_LOOPCOPY_H
#define LAYLINE_LIB_TRANSFORMS_LOOPCOPY_H

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Transforms/Utils/ValueMapper.h"

namespace llvm {
class IRBuilderBase;
} // namespace llvm

namespace layline {

unsigned codeSize(const llvm::Loop &L);

/// Returns true if \p BB may be copied, and its edges may be split.
bool canCopy(const llvm::BasicBlock &BB);

/// Returns true if the user has said how to unroll or vectorise \p L.
bool hasPragma(const llvm::Loop &L);

/// A simple loop is small and innermost, with one latch and no call.
std::optional<llvm::StringRef> whyNotSimple(const llvm::Loop &L);
inline bool isSimpleLoop(const llvm::Loop &L) { return !whyNotSimple(L); }

/// A loop and its copy, each with a preheader, and with exits in common. Only
/// their phis use a value of either loop.
struct LoopCopy {
  /// \p L is simple. The dominator tree and the loops stay up to date.
  LoopCopy(llvm::Loop &L, llvm::FunctionAnalysisManager &FAM);
  LoopCopy(const LoopCopy &) = delete;
  LoopCopy &operator=(const LoopCopy &) = delete;
  ~LoopCopy();

  template <typename T> T *operator[](T *Original) const {
    llvm::Value *Copied = Map.lookup(Original);
    return Copied ? llvm::cast<T>(Copied) : Original;
  }

  /// Goes to the copy, or else to the original. Its condition is unknown until
  /// this object ends: behind a constant, analyses would prove anything.
  llvm::BranchInst *Fork;
  /// The condition that the fork then gets. It begins as false.
  llvm::Value *IsEntered;
  llvm::Loop *Copy;

private:
  llvm::ValueToValueMapTy Map;
};

/// Returns the phis of \p L that count, and fill a register.
llvm::SmallPtrSet<llvm::PHINode *, 4>
countersOf(llvm::Loop &L, llvm::FunctionAnalysisManager &FAM);

/// Returns \p V, in a way that ScalarEvolution cannot see through. If a counter
/// passes to a copy in the open, strength reduction gives the first loop one
/// more counter for each sum that the copy starts with.
llvm::Value *hide(llvm::Value *V, llvm::IRBuilderBase &B);

/// Spares the code that LLVM would add to speed up a version that seldom runs.
void keepSmall(llvm::Loop &L);

} // namespace layline

#endif // LAYLINE_LIB_TRANSFORMS_LOOPCOPY_H
