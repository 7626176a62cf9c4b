//===- Search.cpp - Search for a cheap pipeline ---------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A quarter of the budget goes to random sequences. The rest climbs from the
// cheapest candidate so far, a batch of neighbours at a time.
//
//===----------------------------------------------------------------------===//

#include "layline/Tuning/Sequence/Search.h"
#include "layline/Layout/Random.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace layline;

/// Only passes of the default pipelines, since those are well tested.
static constexpr StringLiteral Addable[] = {
    "adce",
    "aggressive-instcombine",
    "bdce",
    "constraint-elimination",
    "correlated-propagation",
    "dse",
    "early-cse<memssa>",
    "gvn",
    "instcombine<no-verify-fixpoint>",
    "jump-threading",
    "loop(indvars)",
    "loop(loop-deletion)",
    "loop(loop-idiom)",
    "loop(loop-rotate)",
    "loop-mssa(licm)",
    "loop-mssa(simple-loop-unswitch<nontrivial>)",
    "loop-unroll<O3>",
    "memcpyopt",
    "mldst-motion",
    "reassociate",
    "sccp",
    "simplifycfg",
    "sroa",
    "tailcallelim"};

/// Passes that make some programs slower.
static constexpr StringLiteral Skippable[] = {"aggressive-instcombine",
                                              "callsite-splitting",
                                              "correlated-propagation",
                                              "indvars",
                                              "jump-threading",
                                              "licm",
                                              "loop-idiom",
                                              "loop-unroll",
                                              "loop-unroll-full",
                                              "loop-vectorize",
                                              "mldst-motion",
                                              "reassociate",
                                              "simple-loop-unswitch",
                                              "slp-vectorizer"};

static constexpr unsigned InlineThresholds[] = {0, 500, 1000, 2000};

std::vector<std::string> Recipe::flags() const {
  std::vector<std::string> Flags = {"-O" + utostr(Level)};
  auto Add = [&](const Twine &Option) {
    append_values(Flags, "-Xclang=-mllvm", ("-Xclang=" + Option).str());
  };
  if (InlineThreshold)
    Add("-inline-threshold=" + Twine(InlineThreshold));
  if (!Skipped.empty())
    Add("-layline-skip=" + join(Skipped, ","));
  if (!Added.empty())
    Add("-layline-passes=" + join(Added, ","));
  return Flags;
}

template <typename T, size_t Size>
static T pick(const T (&Choices)[Size], Random &Numbers) {
  return Choices[Numbers.below(Size)];
}

static Recipe randomRecipe(Random &Numbers) {
  constexpr unsigned Length = 30;
  Recipe Result;
  Result.Skipped = {"all"};
  // SROA comes first: the other passes do little while variables are allocas.
  Result.Added = {"sroa"};
  while (Result.Added.size() < Length)
    Result.Added.push_back(pick(Addable, Numbers));
  return Result;
}

static Recipe neighbour(Recipe From, Random &Numbers) {
  unsigned Step = Numbers.below(4);
  if (Step == 0) {
    From.InlineThreshold = pick(InlineThresholds, Numbers);
  } else if (Step == 1 && !From.Skipped.count("all")) {
    if (StringRef Pass = pick(Skippable, Numbers); !From.Skipped.erase(Pass))
      From.Skipped.insert(Pass);
  } else {
    // Add two passes, since one often pays only through what it enables.
    From.Added.insert(From.Added.begin() + Numbers.below(From.Added.size() + 1),
                      {pick(Addable, Numbers), pick(Addable, Numbers)});
  }
  return From;
}

static size_t cheapest(ArrayRef<Candidate> Tried) {
  auto Cheaper = [](auto &A, auto &B) { return A.rank() < B.rank(); };
  return min_element(Tried, Cheaper) - Tried.begin();
}

SearchResult layline::searchRecipes(
    const SearchOptions &Options, double Baseline,
    function_ref<void(MutableArrayRef<Candidate>)> Evaluate) {
  constexpr size_t NumLevels = 3, BatchSize = 3;
  SearchResult Result;
  std::vector<Candidate> &Tried = Result.Tried;
  std::set<std::vector<std::string>> Seen;
  auto Add = [&](const Twine &Name, const Recipe &How) {
    if (Seen.insert(How.flags()).second)
      Tried.push_back({Name.str(), How, std::nullopt});
  };
  for (unsigned Level : {2, 3, 1})
    Add("O" + Twine(Level), {Level, {}, {}, 0});
  Tried.front().Cost = Baseline;

  Random Numbers(Options.Seed);
  for (unsigned I = 1; I <= Options.Budget / 4; ++I)
    Add("random-" + Twine(I), randomRecipe(Numbers));
  Evaluate(MutableArrayRef(Tried).drop_front());

  size_t Climbed = Tried.size(), Limit = NumLevels + Options.Budget;
  while (Tried.size() < Limit) {
    size_t Done = Tried.size();
    Recipe Best = Tried[cheapest(Tried)].How;
    while (Tried.size() < std::min(Done + BatchSize, Limit)) {
      // If the neighbour has been tried, take further steps from it.
      Recipe Next = neighbour(Best, Numbers);
      while (Seen.count(Next.flags()))
        Next = neighbour(Next, Numbers);
      Add("search-" + Twine(Tried.size() - Climbed + 1), Next);
    }
    Evaluate(MutableArrayRef(Tried).drop_front(Done));
  }

  // The estimate guesses trip counts and cuts recursion short. Unrolling and
  // inlining expose the real work, so a pipeline that does less of them looks
  // cheaper than it is. Choose only between -O2 and -O3.
  if (!Options.IsProfiled) {
    Result.Chosen = cheapest(ArrayRef(Tried).take_front(2));
    return Result;
  }
  // The cheapest of many candidates is partly the one that the model
  // underestimates most, so it must beat the best level by a margin.
  constexpr double Margin = 0.98;
  size_t Level = cheapest(ArrayRef(Tried).take_front(NumLevels));
  size_t Any = cheapest(Tried);
  Result.Chosen =
      Tried[Any].Cost < Margin * Tried[Level].Cost.value_or(0) ? Any : Level;
  return Result;
}
