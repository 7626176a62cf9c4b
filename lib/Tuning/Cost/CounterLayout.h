//===- CounterLayout.h - What a function's counters count -------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A function's counters are, in order: the runs of each block; the
// mispredictions in each block; the data cache misses; and two for each call to
// a declaration, which sum its ticks and the ticks of reading the clock.
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_LIB_TUNING_COST_COUNTERLAYOUT_H
#define LAYLINE_LIB_TUNING_COST_COUNTERLAYOUT_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"

namespace llvm {
class Function;
class Instruction;
} // namespace llvm

namespace layline {

/// Starts the name of each record, and carries the format's version.
inline constexpr llvm::StringLiteral RecordPrefix = "layline.v1:";

/// Returns true if \p F has counters.
bool isCounted(const llvm::Function &F);

/// Returns true if the linker may have kept another file's body of \p F.
bool mayRunElsewhere(const llvm::Function &F);

struct CounterLayout {
  explicit CounterLayout(llvm::Function &F);

  size_t dataCounter() const { return 2 * Blocks; }
  size_t firstCounter(size_t Call) const {
    return dataCounter() + 1 + 2 * Call;
  }
  size_t numCounters() const { return firstCounter(Calls.size()); }

  struct Call {
    llvm::Instruction *At;
    llvm::StringRef Callee;
    size_t Block;
  };
  llvm::SmallVector<Call, 16> Calls;
  size_t Blocks = 0;
  /// Changes with the blocks and the calls, which shows a stale profile.
  uint64_t Hash;
};

} // namespace layline

#endif // LAYLINE_LIB_TUNING_COST_COUNTERLAYOUT_H
