//===- Promotable.h - What a loop may keep in a register --------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_LIB_TRANSFORMS_PROMOTABLE_H
#define LAYLINE_LIB_TRANSFORMS_PROMOTABLE_H

#include "llvm/IR/Instructions.h"
#include "llvm/IR/PassManager.h"
#include "llvm/IR/ValueHandle.h"

namespace llvm {
class Loop;
} // namespace llvm

namespace layline {

/// A location that is safe to load before a loop, to keep in a register, and to
/// store, if the loop has, at its exits and before its barriers.
struct Promotable {
  bool isLoaded() const {
    return any_of(Accesses, llvm::IsaPred<llvm::LoadInst>);
  }
  bool isStored() const {
    return any_of(Accesses, llvm::IsaPred<llvm::StoreInst>);
  }

  llvm::Loop *L = nullptr;
  llvm::Value *Address = nullptr;
  llvm::Type *Type = nullptr;
  llvm::Align Alignment;
  /// All loads and stores of it in the loop.
  llvm::SmallVector<llvm::Instruction *, 4> Accesses;
  /// The calls that might see it, change it, or not come back.
  llvm::SmallVector<llvm::CallBase *, 2> Barriers;
  /// The loads and stores that have to be shown, at run time, not to touch it.
  llvm::SmallVector<llvm::Instruction *, 2> Conflicts;
  /// If set, an address that the loop is sure to access. The location may be
  /// loaded early once it is shown, at run time, to be aligned and on that
  /// page.
  llvm::Value *Neighbour = nullptr;
  /// What it holds before the loop, if that is at hand.
  llvm::WeakTrackingVH Initial;
  /// If set, the loop only combines values into it by this operation. The
  /// register then holds what is still to be combined, and needs no load.
  std::optional<llvm::Instruction::BinaryOps> Accumulates;
};

/// Returns the locations of every loop in \p F, outer loops first.
std::vector<Promotable> findPromotable(llvm::Function &F,
                                       llvm::FunctionAnalysisManager &FAM);

/// Returns the locations of \p L that are safe if their Conflicts lie apart.
std::vector<Promotable>
findPromotableIfApart(llvm::Loop &L, llvm::FunctionAnalysisManager &FAM);

/// Says why \p P stays in its loop: to `audit`, and in a remark if it is
/// stored.
void remarkNotPromoted(const Promotable &P, llvm::StringRef Reason);

/// Promotes all of \p Chosen, no two of which share an access.
void promote(llvm::ArrayRef<Promotable> Chosen, llvm::Function &F,
             llvm::FunctionAnalysisManager &FAM);

} // namespace layline

#endif // LAYLINE_LIB_TRANSFORMS_PROMOTABLE_H
