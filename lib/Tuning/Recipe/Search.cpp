//===- Search.cpp - Search for a recipe -----------------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Tuning/Recipe/Search.h"
#include "layline/Layout/Random.h"
#include "llvm/ADT/StringExtras.h"
#include <set>

using namespace llvm;
using namespace layline;

/// Passes that make some functions slower, the likeliest first.
static constexpr StringLiteral Skippable[] = {"loop-unroll,loop-vectorize",
                                              "slp-vectorizer",
                                              "licm",
                                              "jump-threading",
                                              "loop-unroll",
                                              "loop-vectorize",
                                              "simple-loop-unswitch",
                                              "indvars",
                                              "loop-unroll-full",
                                              "loop-idiom",
                                              "reassociate",
                                              "gvn",
                                              "correlated-propagation",
                                              "mldst-motion"};

std::vector<std::string> Recipe::options() const {
  std::vector<std::string> Options;
  if (Growth)
    Options.push_back("-layline-growth=" + utostr(*Growth));
  if (!Skip.empty())
    Options.push_back("-layline-skip=" + Skip);
  return Options;
}

std::string Recipe::summary() const {
  std::vector<std::string> Parts = {Level};
  append_range(Parts, options());
  if (!Entries.empty())
    Parts.push_back("and a list of " + utostr(Entries.size()));
  return join(Parts, " ");
}

/// Returns \p Count different values for -layline-skip: each of Skippable, and
/// then random sets of them.
static std::vector<std::string> passesToSkip(size_t Count, uint64_t Seed) {
  std::vector<std::string> Result(std::begin(Skippable), std::end(Skippable));
  Random Numbers(Seed);
  // Sets run out, so the tries have a bound.
  for (size_t Try = 0; Try < 10 * Count && Result.size() < Count; ++Try) {
    std::set<StringRef> Passes;
    for (size_t Size = 2 + Numbers.below(3); Passes.size() < Size;)
      Passes.insert(Skippable[1 + Numbers.below(std::size(Skippable) - 1)]);
    if (std::string Joined = join(Passes, ","); !is_contained(Result, Joined))
      Result.push_back(Joined);
  }
  Result.resize(std::min(Result.size(), Count));
  return Result;
}

/// Returns an entry for each function that one of \p Probes made cheaper.
static std::vector<ListEntry> skipEntries(const Candidate &Base,
                                          ArrayRef<Candidate> Probes) {
  constexpr size_t MaxEntries = 20;
  // Of the program's cost, and of the function's.
  constexpr double LeastGain = 0.002, LeastOwnGain = 0.03;
  std::vector<ListEntry> Entries;
  for (const ListEntry &Hot : Base.How.Entries) {
    double Usual = Base.FunctionCosts.lookup(Hot.Function);
    double Best =
        Usual - std::max(LeastGain * Base.rank(), LeastOwnGain * Usual);
    StringRef Skip;
    // A function without a cost has been inlined, and not made free.
    for (const Candidate &Probe : Probes)
      if (double Cost = Probe.FunctionCosts.lookup(Hot.Function);
          Cost > 0 && Cost < Best)
        std::tie(Best, Skip) = std::pair(Cost, StringRef(Probe.How.Skip));
    if (Hot.Kind == ListEntry::Heat && !Skip.empty() &&
        Entries.size() < MaxEntries)
      Entries.push_back({ListEntry::Skip, Hot.Function, "", Skip.str(), ""});
  }
  return Entries;
}

/// Step 1, with the likeliest to win first.
static std::vector<Candidate> firstCandidates(const SearchOptions &Options,
                                              const Recipe &Default) {
  std::vector<Candidate> Result;
  auto Add = [&](StringRef Level, std::optional<unsigned> Growth) {
    if ((Level != Default.Level && !Options.IsLevelFree) ||
        (Growth && !Options.IsGrowthFree) ||
        (!Growth && Options.Entries.empty()))
      return;
    std::string Name = Options.Entries.empty() ? "growth" : "list";
    if (Level != Default.Level)
      Name += Level;
    if (Growth)
      Name += "-" + utostr(*Growth);
    Result.push_back({Name, {Level.str(), Growth, "", Options.Entries}});
  };
  Add(Default.Level, 100);
  Add(Default.Level, std::nullopt);
  Add(Default.Level, 300);
  if (Default.Level != "-O3") {
    Add("-O3", 100);
    Add("-O3", 300);
  }
  Result.resize(std::min<size_t>(Result.size(), Options.Budget));
  return Result;
}

std::vector<Candidate> layline::searchRecipes(
    const SearchOptions &Options, Candidate Default,
    function_ref<void(MutableArrayRef<Candidate>)> Evaluate) {
  std::vector<Candidate> Batch = firstCandidates(Options, Default.How);
  size_t Left = Options.Budget - Batch.size();
  if (Options.IsLevelFree)
    Batch.push_back({"O3", {"-O3"}});
  std::vector<Candidate> Tried = {std::move(Default)};
  auto RunBatch = [&] {
    Evaluate(Batch);
    append_range(Tried, Batch);
  };
  RunBatch();

  std::vector<size_t> Ahead = finalists(Tried, 1);
  Candidate Base = Tried[Ahead.empty() ? 0 : Ahead.front()];
  bool CanCombine = !Base.How.Entries.empty() && Left > 1;
  Batch.clear();
  for (const std::string &Skip :
       passesToSkip(Left - CanCombine, Options.Seed)) {
    Batch.push_back({"skip-" + utostr(Batch.size() + 1), Base.How});
    Batch.back().How.Skip = Skip;
  }
  RunBatch();

  std::vector<ListEntry> Skips = skipEntries(Base, Batch);
  if (CanCombine && !Skips.empty()) {
    Batch = {{"each", Base.How}};
    append_range(Batch.front().How.Entries, Skips);
    RunBatch();
  }
  return Tried;
}

std::vector<size_t> layline::finalists(ArrayRef<Candidate> Tried, size_t Most) {
  // The cheapest of many is partly the one that the model underestimates most.
  // It knows least of what a pass gains, and of what more code costs.
  constexpr double SkipMargin = 0.01, PerDoubling = 0.01, Margin = 0.003;
  auto Rank = [&](size_t I) {
    const Candidate &C = Tried[I];
    double Growth = std::log2((C.Bytes + 1.0) / (Tried.front().Bytes + 1.0));
    return C.rank() *
           (1 + SkipMargin * !C.How.Skip.empty() + PerDoubling * Growth);
  };
  std::vector<size_t> Ahead;
  for (size_t I = 1; I < Tried.size(); ++I)
    if (Rank(I) < (1 - Margin) * Rank(0))
      Ahead.push_back(I);
  sort(Ahead, [&](size_t A, size_t B) {
    return std::pair(Rank(A), A) < std::pair(Rank(B), B);
  });
  // Equal costs mean equal code, which need not be timed twice.
  Ahead.erase(
      unique(Ahead, [&](size_t A,
                        size_t B) { return Tried[A].Cost == Tried[B].Cost; }),
      Ahead.end());
  Ahead.resize(std::min(Ahead.size(), Most));
  return Ahead;
}
