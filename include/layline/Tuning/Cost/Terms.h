//===- Terms.h - What run time is made of -----------------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_TUNING_COST_TERMS_H
#define LAYLINE_TUNING_COST_TERMS_H

#include "llvm/ADT/StringRef.h"
#include <array>

namespace layline {

enum class Term {
  Instructions,
  /// The instructions' cost by the target's scheduling model.
  Cycles,
  /// Conditional and indirect branches, each times its rate of mispredictions.
  Branches,
  /// Loads and stores, spills included.
  Memory,
  /// Ticks of the cycle counter in functions that the program does not define.
  External,
  /// Misses of the instruction cache.
  Cache,
  /// Taken jumps, calls and returns.
  Jumps,
  /// Loads that miss a 1 MiB cache. Only a profile knows them.
  Data
};

inline constexpr std::array<llvm::StringLiteral, 8> TermNames = {
    "instructions", "cycles", "branches", "memory",
    "external",     "cache",  "jumps",    "data"};

struct Terms {
  double &operator[](Term T) { return Values[static_cast<size_t>(T)]; }
  double operator[](Term T) const { return Values[static_cast<size_t>(T)]; }

  void add(const Terms &Other, double Times = 1) {
    for (size_t I = 0; I < Values.size(); ++I)
      Values[I] += Other.Values[I] * Times;
  }

  std::array<double, TermNames.size()> Values = {};
};

} // namespace layline

#endif // LAYLINE_TUNING_COST_TERMS_H
