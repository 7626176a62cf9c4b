//===- Tuner.cpp - Choose a recipe for a program --------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Tuner.h"
#include "Listing.h"
#include "SourceFiles.h"
#include "layline/Report/Text.h"
#include "layline/Tuning/Recipe/Entries.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;
using namespace layline;

Expected<std::vector<std::string>> Tuner::flagsOf(const Recipe &How) {
  std::vector<std::string> Flags;
  // The user may have given some files a level of their own.
  if (Options.Search.IsLevelFree)
    Flags.push_back(How.Level);
  for (const std::string &Option : How.options())
    addOption(Flags, Option);
  if (!How.Entries.empty()) {
    std::string Path = Lists.path(Twine(NumLists++));
    if (Error E = writeFile(Path, listText(How)))
      return E;
    addOption(Flags, "-layline-list=" + Path);
  }
  return Flags;
}

std::vector<std::string> Tuner::stockFlags() {
  std::vector<std::string> Flags = cantFail(flagsOf(Stock.How));
  addStockOptions(Flags);
  return Flags;
}

static void takeCost(Candidate &C, const ProgramCost &Cost) {
  C.Cost = CostWeights::builtIn().timeOf(Cost.Sum);
  C.FunctionCosts = costsByName(Cost);
  C.Bytes = Cost.Bytes;
}

static std::vector<ListEntry> listBranches(const Program &P) {
  SourceFiles Files;
  return branchEntries(P.sources(), [&](const SourceLine &At) {
    return Files.line(At.File, At.Line);
  });
}

/// Costs stock clang and the default. A third build shows which functions and
/// calls LLVM's own inliner leaves, since those are what the list has to name.
Error Tuner::costFirstBuilds() {
  Stock = {"stock", {Options.Level}};
  Tried = {{"default", {Options.Level}}};
  std::vector<std::vector<std::string>> Flags = {stockFlags(),
                                                 cantFail(flagsOf(Stock.How))};
  Recipe Plain = {Options.Level};
  if (Options.CanList) {
    Plain.Entries = listBranches(P);
    if (Error E = flagsOf(Plain).moveInto(Flags.emplace_back()))
      return E;
    addOption(Flags.back(), "-layline-steer-inlining=false");
  }

  auto Start = std::chrono::steady_clock::now();
  std::vector<Program::Build> Builds = P.cost(Flags, /*Seconds=*/0);
  std::chrono::duration<double> Taken =
      std::chrono::steady_clock::now() - Start;
  if (!Options.Timeout)
    Options.Timeout = std::max(5 * Taken.count(), 20.0);
  for (const Program::Build &Each : Builds)
    if (!Each.Problem.empty())
      return createStringError(Each.Problem);
  takeCost(Stock, Builds[0].Cost);
  takeCost(Tried.front(), Builds[1].Cost);
  if (Options.CanList) {
    Options.Search.Entries = heatEntries(Builds[2].Cost);
    append_range(Options.Search.Entries, Plain.Entries);
  }
  return Error::success();
}

static void warnOfDrop(StringRef Name, StringRef Problem) {
  WithColor::warning(errs(), "layline")
      << "dropped " << Name << ": " << printable(Problem.split('\n').first)
      << "\n";
}

Error Tuner::evaluate(MutableArrayRef<Candidate> Batch) {
  std::vector<std::vector<std::string>> Flags;
  for (const Candidate &C : Batch)
    if (Error E = flagsOf(C.How).moveInto(Flags.emplace_back()))
      return E;
  if (!Batch.empty())
    errs() << "layline: costing " << Batch.size() << " candidate(s)\n";
  for (auto [C, Build] : zip(Batch, P.cost(Flags, Options.Timeout)))
    if (Build.Problem.empty())
      takeCost(C, Build.Cost);
    else // Clang's message follows our "cannot compile" line.
      warnOfDrop(C.Name, StringRef(Build.Problem).split('\n').second);
  return Error::success();
}

Error Tuner::search() {
  if (Error E = Lists.create())
    return E;
  errs() << "layline: costing stock clang and the default\n";
  if (Error E = costFirstBuilds())
    return E;
  Error Failure = Error::success();
  Tried = searchRecipes(Options.Search, Tried.front(), [&](auto Batch) {
    Failure = joinErrors(std::move(Failure), evaluate(Batch));
  });
  // Estimated frequencies are too rough to judge more than the level.
  for (size_t Index : finalists(Tried, Tried.size()))
    if (!Chosen && (Options.IsProfiled || Tried[Index].How.options().empty()))
      Chosen = Index;
  return Failure;
}

Error Tuner::race(const Invocation &Call, const Workload &Load,
                  unsigned Orders) {
  constexpr size_t MaxFinalists = 3;
  std::vector<size_t> Indices = finalists(Tried, MaxFinalists);
  Indices.insert(Indices.begin(), 0);
  std::vector<Finalist> Field = {{stockFlags()}};
  for (size_t Index : Indices)
    if (Error E =
            flagsOf(Tried[Index].How).moveInto(Field.emplace_back().Flags))
      return E;
  errs() << "layline: building " << Field.size() << " finalists\n";
  if (Error E = runFinals(Call, Load, Field, Orders, Options.Search.Seed))
    return E;

  if (!Field[0].Problem.empty())
    return createStringError("stock clang's build does not run the workload "
                             "the same way each time: " +
                             Field[0].Problem);
  if (!Field[1].Problem.empty())
    return createStringError("Layline's default build is wrong, or the program "
                             "has undefined behaviour: " +
                             Field[1].Problem);
  Timed[Stock.Name] = Field[0];
  std::vector<size_t> Finished;
  std::vector<Laps> Times;
  for (auto [Index, Own] : zip(Indices, drop_begin(Field))) {
    Timed[Tried[Index].Name] = Own;
    if (!Own.Problem.empty()) {
      warnOfDrop(Tried[Index].Name, Own.Problem);
      continue;
    }
    Finished.push_back(Index);
    Times.push_back(Own.Times);
  }
  Chosen = Finished[winnerOf(Times, Times.front()).value_or(0)];
  return Error::success();
}

static constexpr const char *RowFormat =
    "{0,-12} {1,9} {2,10} {3,14} {4,9}  {5}\n";

void Tuner::printRow(const Candidate &C, raw_ostream &OS) const {
  const Candidate &Default = Tried.front();
  std::string Time = "-", Ratio = "-";
  if (auto It = Timed.find(C.Name); It != Timed.end()) {
    const Finalist &Own = It->second;
    if (Own.Problem.empty()) {
      TimeRatio Measured(Own.Times, Timed.at(Default.Name).Times);
      Time = formatTime(1e9 * sum_of(Own.Times) / Own.Times.size());
      Ratio = formatv("{0:F3} +-{1:F3}", Measured.Ratio,
                      Measured.Ratio * Measured.Error);
    } else {
      Time = "dropped";
    }
  }
  OS << formatv(RowFormat, C.Name,
                C.Cost
                    ? formatv("{0:F3}", shareOf(*C.Cost, Default.rank())).str()
                    : "dropped",
                Time, Ratio, C.Cost ? utostr(C.Bytes) : "-",
                C.How.summary() + (&C == &Stock ? " without Layline" : ""));
}

void Tuner::printVerdict(raw_ostream &OS) const {
  if (!Options.IsProfiled)
    OS << "Without --run or --profile, costs are too rough to choose more than "
          "the level.\n";
  else if (!Options.CanList)
    OS << "Without --save there is no list, which is what gains most.\n";
  if (Timed.empty()) {
    OS << "Nothing was timed; --run would do that.\n";
  } else if (TimeRatio(Timed.at(Stock.Name).Times,
                       Timed.at(Tried[Chosen].Name).Times)
                 .isFaster()) {
    OS << "Stock clang's build ran faster than the chosen one.\n";
  }
  if (!Chosen)
    OS << "No candidate beats Layline's default.\n";
  OS << "Chosen: " << Tried[Chosen].Name << "\n";
}

void Tuner::print(raw_ostream &OS) const {
  OS << formatv(RowFormat, "", "estimated", "measured", "measured", "code", "")
     << formatv(RowFormat, "candidate", "ratio", "time", "ratio", "bytes",
                "recipe");
  auto Ranked = to_vector(make_pointer_range(Tried));
  sort(drop_begin(Ranked), [](const Candidate *A, const Candidate *B) {
    return std::pair(A->rank(), A) < std::pair(B->rank(), B);
  });
  printRow(Stock, OS);
  for (const Candidate *C : Ranked)
    printRow(*C, OS);
  OS << "\n";
  printVerdict(OS);
}
