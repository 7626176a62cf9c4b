//===- InlineTrade.h - What inlining one call costs and saves ---*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_LIB_STEERING_INLINETRADE_H
#define LAYLINE_LIB_STEERING_INLINETRADE_H

#include "llvm/IR/PassManager.h"

namespace llvm {
class CallBase;
} // namespace llvm

namespace layline {

/// Both sides are in machine instructions, as codeSize counts them.
struct InlineTrade {
  /// What the caller grows by. It is never 0, so a budget ends all inlining.
  unsigned Cost = 1;
  /// What each run of the call then takes less.
  double Saving = 0;
};

/// Returns a trade that is no worse than analyseTrade's, in constant time.
InlineTrade bestCaseTrade(const llvm::CallBase &Call, unsigned BodySize);

/// Returns the trade of putting \p Body, which is the callee or a copy of its
/// early exit, in place of \p Call. Returns nothing if LLVM cannot inline it.
std::optional<InlineTrade> analyseTrade(llvm::CallBase &Call,
                                        llvm::Function &Body,
                                        llvm::FunctionAnalysisManager &FAM);

/// Returns why no part of its callee may be inlined at \p Call, if so.
std::optional<llvm::StringRef> whyNotInline(llvm::CallBase &Call,
                                            llvm::FunctionAnalysisManager &FAM);

/// Returns the bytes of stack that the locals of \p F, and the arguments of its
/// calls, would take in a caller.
uint64_t frameSize(const llvm::Function &F);

/// Returns the functions of \p M that are on a cycle of direct calls.
llvm::SmallPtrSet<const llvm::Function *, 8> findRecursive(llvm::Module &M);

} // namespace layline

#endif // LAYLINE_LIB_STEERING_INLINETRADE_H
