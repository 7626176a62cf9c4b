//===- SaveCost.h - The price of a callee-saved register --------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// LLVM's allocator takes callee-saved registers as if they were free, so a call
// on a rare path makes every path save them. Given a price, it splits the live
// ranges around the rare path, and shrink-wrapping moves the saves there.
//
// The price is an option of the process, while ours differs between functions,
// which an LTO link allocates on many threads. Hence a lease.
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_CODEGEN_SAVECOST_H
#define LAYLINE_CODEGEN_SAVECOST_H

#include "llvm/Support/CommandLine.h"

namespace layline {

/// The option that holds the price.
inline constexpr llvm::StringLiteral SaveCostOption =
    "regalloc-csr-first-time-cost";

/// In units of 1/16384 of a call. Set on training programs.
inline constexpr unsigned SaveCost = 8192;

/// Holds \p Option at \p Cost while it lives. Any number of leases can agree on
/// a value; one for another value waits until they end.
class SaveCostLease {
public:
  SaveCostLease(llvm::cl::opt<unsigned> &Option, unsigned Cost);
  SaveCostLease(const SaveCostLease &) = delete;
  ~SaveCostLease();

private:
  llvm::cl::opt<unsigned> &Option;
};

} // namespace layline

#endif // LAYLINE_CODEGEN_SAVECOST_H
