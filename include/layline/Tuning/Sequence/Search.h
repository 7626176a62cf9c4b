//===- Search.h - Search for a cheap pipeline -------------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_TUNING_SEQUENCE_SEARCH_H
#define LAYLINE_TUNING_SEQUENCE_SEARCH_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"
#include <cmath>
#include <optional>
#include <set>

namespace layline {

/// A pipeline for a whole program.
struct Recipe {
  /// Returns what clang needs, with the plugin, to run it.
  std::vector<std::string> flags() const;

  unsigned Level = 2;
  std::set<llvm::StringRef> Skipped;
  std::vector<llvm::StringRef> Added;
  /// 0 leaves inlining to the level and to Layline.
  unsigned InlineThreshold = 0;
};

struct Candidate {
  /// The cost to sort by, which puts failures last.
  double rank() const { return Cost.value_or(HUGE_VAL); }

  std::string Name;
  Recipe How;
  /// Nothing if it failed to compile.
  std::optional<double> Cost;
};

struct SearchOptions {
  /// The number of candidates besides the levels.
  unsigned Budget = 8;
  uint64_t Seed = 0;
  /// Whether the costs come from a profile.
  bool IsProfiled = false;
};

struct SearchResult {
  /// -O2 comes first.
  std::vector<Candidate> Tried;
  size_t Chosen = 0;
};

/// Searches for the cheapest recipe. \p Baseline is the cost of -O2, and
/// \p Evaluate fills in the costs of a batch. The search is deterministic.
SearchResult searchRecipes(
    const SearchOptions &Options, double Baseline,
    llvm::function_ref<void(llvm::MutableArrayRef<Candidate>)> Evaluate);

} // namespace layline

#endif // LAYLINE_TUNING_SEQUENCE_SEARCH_H
