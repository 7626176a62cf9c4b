//===- SaveCost.h - Save registers only where needed ------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// LLVM's x86 allocator takes callee-saved registers as if they were free, so a
// call on a rare path makes every path save them. Given a price, it splits the
// live ranges around the rare path, and shrink-wrapping moves the saves there:
//
//   push %rbx                      if (full) {
//   if (full) grow();      ==>       spill; grow(); reload;
//   append;                        }
//   pop %rbx                       append;
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_STEERING_SAVECOST_H
#define LAYLINE_STEERING_SAVECOST_H

#include "layline/Support/Eligibility.h"
#include "llvm/IR/Module.h"

namespace layline {

/// Returns the price of a callee-saved register in \p F, in 16,384ths of a
/// call.
inline unsigned saveCostOf(const llvm::Function &F) {
  // Half a call did best on the training programs. SPARC's register windows
  // save for nothing, and LLVM has prices of its own for AArch64 and RISC-V.
  return F.getParent()->getTargetTriple().isX86() && mayEstimate(F) ? 8192 : 0;
}

} // namespace layline

#endif // LAYLINE_STEERING_SAVECOST_H
