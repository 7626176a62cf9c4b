//===- Eligibility.h - Functions to leave alone -----------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_SUPPORT_ELIGIBILITY_H
#define LAYLINE_SUPPORT_ELIGIBILITY_H

#include "llvm/ADT/StringRef.h"
#include "llvm/IR/Function.h"
#include "llvm/TargetParser/Triple.h"
#include <optional>

namespace layline {

/// The name under which every part of Layline makes its remarks.
inline constexpr const char *RemarkPassName = "layline";

/// Returns true if Layline acts on code for \p Target: those are the targets on
/// which its tests run programs. IR that names no target yet counts too.
bool isSupportedTarget(const llvm::Triple &Target);

/// Returns why no part of Layline may touch \p F, if so.
std::optional<llvm::StringRef> whyOff(const llvm::Function &F);

/// Returns true if \p F is optimised for size, and the user has not forced it.
bool favoursSize(const llvm::Function &F);

/// Returns why a new order of \p F might put a branch out of range, if it
/// might. Branch weights reorder a function just as placement does, so both
/// have to ask.
std::optional<llvm::StringRef> whyBranchesMayNotReach(const llvm::Function &F);

/// Returns why the definition \p F gets no estimated weights, if it gets none.
std::optional<llvm::StringRef> whyNotEstimate(const llvm::Function &F);

inline bool mayEstimate(const llvm::Function &F) {
  return !F.isDeclaration() && !whyNotEstimate(F);
}

} // namespace layline

#endif // LAYLINE_SUPPORT_ELIGIBILITY_H
