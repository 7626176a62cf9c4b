//===- Search.h - Search for a recipe ---------------------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The order of LLVM's passes hardly matters, and knowing what is hot does. So
// the search has three steps:
//
// 1. The list, at each level and with each budget of growth.
// 2. The cheapest of those, less one group of passes at a time.
// 3. Each hot function with the group left out that served it best. A build
// gives
//    the cost of every function, so step 2 has tried all of them at once.
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_TUNING_RECIPE_SEARCH_H
#define LAYLINE_TUNING_RECIPE_SEARCH_H

#include "layline/Support/List.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <cmath>

namespace layline {

/// How to build a whole program.
struct Recipe {
  /// Returns what clang needs beside the plugin, the level and the list.
  std::vector<std::string> options() const;
  /// Returns what sets it apart, for people to read.
  std::string summary() const;

  /// A flag, such as -O2.
  std::string Level;
  std::optional<unsigned> Growth = {};
  /// The passes that every function leaves out.
  std::string Skip = {};
  std::vector<ListEntry> Entries = {};
};

struct Candidate {
  /// The cost to sort by, which puts failures last.
  double rank() const { return Cost.value_or(HUGE_VAL); }

  std::string Name;
  Recipe How;
  /// Nothing if it failed to compile.
  std::optional<double> Cost = {};
  /// By plainName.
  llvm::StringMap<double> FunctionCosts = {};
  uint64_t Bytes = 0;
};

struct SearchOptions {
  /// The most candidates besides the levels.
  unsigned Budget = 10;
  uint64_t Seed = 0;
  /// Whether the search may change these.
  bool IsLevelFree = true, IsGrowthFree = true;
  /// What the profile has shown. Empty if the recipe can have no list.
  std::vector<ListEntry> Entries;
};

/// Returns \p Default, which has its cost, and then the candidates that were
/// tried. \p Evaluate fills in the costs of a batch. The search is
/// deterministic.
std::vector<Candidate> searchRecipes(
    const SearchOptions &Options, Candidate Default,
    llvm::function_ref<void(llvm::MutableArrayRef<Candidate>)> Evaluate);

/// Returns the indices of at most \p Most candidates that cost clearly less
/// than the first one, the best first.
std::vector<size_t> finalists(llvm::ArrayRef<Candidate> Tried, size_t Most);

} // namespace layline

#endif // LAYLINE_TUNING_RECIPE_SEARCH_H
