//===- Record.cpp - What was decided, and why -----------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Report/Record.h"
#include "llvm/ADT/STLExtras.h"
#include <map>

using namespace llvm;
using namespace layline;

void layline::rankFunctions(std::vector<FunctionRecord> &Functions) {
  // One source file compiled with two sets of macros gives two functions.
  auto Identity = [](const FunctionRecord &F) {
    return std::tie(F.Symbol, F.Location, F.New.Bytes);
  };
  auto Rank = [&](const FunctionRecord &F) {
    return std::tuple(F.WhyKept.has_value(), -F.jumpsSaved(), !F.wasMeasured(),
                      Identity(F));
  };
  sort(Functions, [&](auto &A, auto &B) { return Rank(A) < Rank(B); });
  Functions.erase(
      unique(Functions,
             [&](auto &A, auto &B) { return Identity(A) == Identity(B); }),
      Functions.end());
}

namespace {
/// All the copies that inlining and unrolling made of one branch.
struct SourceBranch {
  std::map<SourceLocation, uint64_t> Counts;
  std::vector<const Guess *> Guesses;
};
} // namespace

/// Drops the column: a successor's first instruction differs between compiles.
static SourceLocation lineOf(const SourceLocation &L) {
  return {L.File, L.Line, 0};
}

static std::optional<WrongGuess> judge(const SourceBranch &Branch) {
  auto Hottest = max_element(Branch.Counts, less_second());
  // Copies of a branch may be guessed differently. Judge the best guess.
  std::optional<WrongGuess> Best;
  for (const Guess *G : Branch.Guesses) {
    auto Guessed = Branch.Counts.find(lineOf(G->To));
    if (Guessed != Branch.Counts.end() &&
        (!Best || Guessed->second > Best->GuessedCount))
      Best = {*G,           Hottest->first, Guessed->second, Hottest->second,
              "[[likely]]", Hottest->first};
  }
  if (!Best || !Best->cost())
    return std::nullopt;
  // If the guess was the `then` arm of an `if`, mark that unlikely. The other
  // successor may be just the code after the `if`, where a hint does nothing.
  const Guess &G = Best->Guessed;
  if (Branch.Counts.size() == 2 && G.Branch < G.To &&
      (G.To.Line < Best->Actual.Line || Best->Actual.Line < G.Branch.Line)) {
    Best->Hint = "[[unlikely]]";
    Best->HintAt = lineOf(G.To);
  }
  return Best;
}

std::vector<WrongGuess> layline::findWrongGuesses(const Record &R) {
  std::map<SourceLocation, SourceBranch> Branches;
  for (const BranchCounts &Copy : R.Counts)
    for (const auto &[To, Count] : Copy.Successors)
      if (Copy.Branch.Line && To.Line)
        Branches[Copy.Branch].Counts[lineOf(To)] += Count;
  for (const FunctionRecord &F : R.Functions)
    for (const Guess &G : F.Guesses)
      if (auto It = Branches.find(G.Branch); It != Branches.end())
        It->second.Guesses.push_back(&G);

  std::vector<WrongGuess> Wrong;
  for (const SourceBranch &Branch : make_second_range(Branches))
    if (std::optional<WrongGuess> W = judge(Branch))
      Wrong.push_back(std::move(*W));
  sort(Wrong, [](const WrongGuess &A, const WrongGuess &B) {
    return A.cost() != B.cost() ? A.cost() > B.cost()
                                : A.Guessed.Branch < B.Guessed.Branch;
  });
  return Wrong;
}
