//===- Entries.cpp - What is worth listing --------------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Tuning/Recipe/Entries.h"
#include "layline/Report/Text.h"
#include "layline/Support/Names.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include <cmath>

using namespace llvm;
using namespace layline;

/// With these, a list has under 400 lines.
static constexpr size_t MaxBranches = 220, MaxFunctions = 140;

namespace {
struct RankedEntry {
  ListEntry Entry;
  double Worth;
};

/// The branches of a function that one key names.
using BranchGroup = SmallVector<const CountedBranch *, 1>;
} // namespace

/// An assembler label can be any text, which a line might not hold.
static bool canBeListed(StringRef Name) {
  return !Name.empty() && Name == Name.trim() && !Name.contains('#') &&
         printable(Name) == Name;
}

/// Returns the \p Most entries of the greatest worth, if that exceeds \p Least.
static std::vector<ListEntry> keepBest(std::vector<RankedEntry> Ranked,
                                       size_t Most, double Least) {
  erase_if(Ranked, [&](const RankedEntry &Each) {
    return !(Each.Worth > Least) || !canBeListed(Each.Entry.Function);
  });
  auto Place = [](const ListEntry &E) {
    return std::tie(E.Function, E.Line, E.Key);
  };
  sort(Ranked, [&](const RankedEntry &A, const RankedEntry &B) {
    return std::pair(B.Worth, Place(A.Entry)) <
           std::pair(A.Worth, Place(B.Entry));
  });
  std::vector<ListEntry> Best;
  for (const RankedEntry &Each : ArrayRef(Ranked).take_front(Most))
    Best.push_back(Each.Entry);
  sort(Best, [&](auto &A, auto &B) { return Place(A) < Place(B); });
  return Best;
}

/// What a list leaves to the other successors. Another input may differ, and
/// above 99% LLVM would turn a conditional move into a branch.
static constexpr double Doubt = 0.01;

static double runsOf(const CountedBranch &Branch) {
  return sum_of(
      map_range(Branch.Successors, [](const auto &To) { return To.Runs; }));
}

/// Returns how the runs of \p Group divide among the successors, less Doubt.
static SmallVector<double, 2> sharesOf(const BranchGroup &Group) {
  SmallVector<double, 2> Shares(Group.front()->Successors.size());
  for (const CountedBranch *Branch : Group)
    for (auto [Share, To] : zip(Shares, Branch->Successors))
      Share += To.Runs;
  double Sum = sum_of(Shares);
  for (double &Share : Shares)
    Share = std::min(Share / Sum, 1 - Doubt);
  return Shares;
}

/// Returns the runs that the guesses send to the wrong successor, less those
/// that one entry for \p Group does.
static double worthOf(const BranchGroup &Group) {
  SmallVector<double, 2> Shares = sharesOf(Group);
  double Worth = 0;
  for (const CountedBranch *Branch : Group) {
    double Runs = runsOf(*Branch);
    for (auto [Share, To] : zip(Shares, Branch->Successors))
      Worth += std::abs(To.Runs - Runs * To.Guess) -
               std::abs(To.Runs - Runs * Share);
  }
  return Worth / 2;
}

static SuccessorShares listedShares(const BranchGroup &Group) {
  constexpr double LeastCase = 0.002;
  constexpr size_t MaxCases = 32;
  SmallVector<double, 2> Shares = sharesOf(Group);
  ArrayRef<CountedBranch::Successor> Successors = Group.front()->Successors;
  if (Successors.front().Label.empty())
    return {{{"", std::max(Shares.front(), Doubt)}}};
  SuccessorShares Listed;
  for (auto [To, Share] : zip(Successors, Shares))
    if (Share >= LeastCase)
      Listed.Shares.emplace_back(To.Label, Share);
  sort(Listed.Shares, [](const auto &A, const auto &B) {
    return std::tie(B.second, A.first) < std::tie(A.second, B.first);
  });
  Listed.Shares.truncate(std::min(Listed.Shares.size(), MaxCases));
  return Listed;
}

ListEntry layline::entryFor(const SourceFunction &F,
                            const CountedBranch &Branch) {
  StringRef Key = StringRef(Branch.LongKey).split('.').first;
  if (count_if(F.Branches, [&](const CountedBranch &Other) {
        return Other.LongKey.starts_with(Key);
      }) > 1)
    Key = Branch.LongKey;
  std::string Name = plainName(F.Symbol);
  return {ListEntry::Branch, Name, Key.str(),
          canBeListed(Name) ? listedShares({&Branch}).str() : "", ""};
}

static std::string commentOn(const SourceLine &At, LineReader ReadLine) {
  constexpr size_t Width = 60;
  SmallVector<StringRef> Words;
  SplitString(ReadLine(At), Words);
  std::string Text =
      formatv("{0}:{1}:", sys::path::filename(At.File), At.Line).str();
  size_t Start = Text.size();
  for (StringRef Word : Words) {
    if (Text.size() + Word.size() > Start + Width) {
      Text += " ...";
      break;
    }
    Text += (" " + Word).str();
  }
  return printable(Text);
}

std::vector<ListEntry> layline::branchEntries(ArrayRef<SourceUnit> Units,
                                              LineReader ReadLine) {
  // By function and short key, and then by long key.
  std::map<std::pair<std::string, StringRef>, std::map<StringRef, BranchGroup>>
      Tests;
  DenseSet<SourceId> Seen;
  double AllRuns = 0;
  for (const SourceUnit &Unit : Units)
    for (const SourceFunction &F : Unit.Functions)
      if (!F.Branches.empty() && Seen.insert(F.Id).second) {
        std::string Name = plainName(F.Symbol);
        for (const CountedBranch &Branch : F.Branches) {
          StringRef Key = Branch.LongKey;
          Tests[{Name, Key.split('.').first}][Key].push_back(&Branch);
          AllRuns += runsOf(Branch);
        }
      }

  std::vector<RankedEntry> Ranked;
  auto Add = [&](StringRef Function, StringRef Key, const BranchGroup &Group) {
    SuccessorShares Shares = listedShares(Group);
    const SourceLine &At = (*max_element(Group, [](auto *A, auto *B) {
                             return runsOf(*A) < runsOf(*B);
                           }))->At;
    if (!Shares.Shares.empty())
      Ranked.push_back(
          {{ListEntry::Branch, Function.str(), Key.str(), Shares.str(),
            At.Line ? commentOn(At, ReadLine) : "", unsigned(At.Line)},
           worthOf(Group)});
  };
  for (const auto &[Name, Parts] : Tests) {
    BranchGroup Whole;
    double WorthApart = 0;
    for (const BranchGroup &Part : make_second_range(Parts)) {
      append_range(Whole, Part);
      WorthApart += worthOf(Part);
    }
    // The short key takes fewer lines, and outlasts more edits.
    constexpr double NearlyAll = 0.75;
    if (Parts.size() == 1 || worthOf(Whole) >= NearlyAll * WorthApart)
      Add(Name.first, Name.second, Whole);
    else
      for (const auto &[Key, Part] : Parts)
        Add(Name.first, Key, Part);
  }
  constexpr double LeastShare = 5e-5;
  return keepBest(std::move(Ranked), MaxBranches, LeastShare * AllRuns);
}

StringMap<double> layline::costsByName(const ProgramCost &Build) {
  StringMap<double> Costs;
  for (const ProgramCost::Function &F : Build.Functions)
    if (F.Weight > 0)
      Costs[plainName(F.Code->Symbol)] += CostWeights::builtIn().timeOf(F.Sum);
  return Costs;
}

std::vector<ListEntry> layline::heatEntries(const ProgramCost &Build) {
  constexpr double BytesPerInstruction = 4;
  // About what it takes to call a function and to return.
  constexpr double InstructionsPerCall = 15;
  constexpr double LeastShare = 2e-4;
  StringMap<double> Runs;
  for (const ProgramCost::Function &F : Build.Functions)
    if (F.Runs > 0)
      Runs[plainName(F.Code->Symbol)] += F.Runs;
  double Total = CostWeights::builtIn().timeOf(Build.Sum);
  double Executed = Build.Sum[Term::Instructions];
  double RunsOfAverage = Executed * BytesPerInstruction / Build.Bytes;

  std::vector<RankedEntry> Ranked;
  for (const auto &[Name, Cost] : costsByName(Build)) {
    MeasuredHeat Heat = {Cost / Total, Runs[Name] / RunsOfAverage};
    Ranked.push_back(
        {{ListEntry::Heat, Name.str(), "", Heat.str(), ""},
         Heat.Share + InstructionsPerCall * Runs[Name] / Executed});
  }
  return keepBest(std::move(Ranked), MaxFunctions, LeastShare);
}
