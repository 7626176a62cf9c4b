//===- CacheModel.h - Misses of the instruction cache -----------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_TUNING_COST_CACHEMODEL_H
#define LAYLINE_TUNING_COST_CACHEMODEL_H

#include "llvm/ADT/ArrayRef.h"

namespace layline {

inline constexpr unsigned CacheLineBytes = 64;
/// 32 KiB, which most processors of the three targets have.
inline constexpr unsigned CacheLines = 512;

/// An LRU cache, by Che's approximation: a line stays for a fixed span of the
/// run after each fetch, and that span is the one that just fills the cache.
class CacheModel {
public:
  /// \p Fetches has the count of each line of the program.
  CacheModel(llvm::ArrayRef<double> Fetches, unsigned Capacity = CacheLines);

  /// Returns the misses of a line that is fetched so often.
  double misses(double Fetches) const;

private:
  /// As a share of the run.
  double Span;
};

} // namespace layline

#endif // LAYLINE_TUNING_COST_CACHEMODEL_H
