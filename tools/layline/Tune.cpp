//===- Tune.cpp - layline tune --------------------------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Listing.h"
#include "Program.h"
#include "layline/Report/Text.h"
#include "layline/Tuning/Sequence/Search.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace layline;

static Error runTune(Invocation &Call);

static Command Self("tune",
                    "Build a program with the pipeline that costs least", R"(
  layline tune main.c parser.c -o parser -- -lm
  layline tune -p build -o parser --profile default.profraw --budget 100
)",
                    Product::Program, runTune);
static ProfileOption ProfilePath(Self);

static cl::opt<unsigned>
    Budget("budget", cl::value_desc("count"), cl::init(SearchOptions().Budget),
           cl::desc("Pass sequences to try, besides the three levels (default: "
                    "8 with a profile, or else 0)"),
           cl::sub(Self), cl::cat(toolCategory()));

static cl::opt<unsigned> Seed("seed", cl::value_desc("number"),
                              cl::desc("The seed of the sequences"),
                              cl::sub(Self), cl::cat(toolCategory()));

static cl::opt<unsigned> Timeout(
    "timeout", cl::value_desc("seconds"),
    cl::desc("Drop a candidate that takes this long for a file (default: five "
             "times what all of -O2 takes, and at least 20)"),
    cl::sub(Self), cl::cat(toolCategory()));

static std::string shellWords(ArrayRef<std::string> Words) {
  ListSeparator Space(" ");
  std::string Line;
  for (StringRef Word : Words) {
    Line += Space;
    auto IsPlain = [](char C) {
      return isAlnum(C) || StringRef("-_=,./+").contains(C);
    };
    Line += all_of(Word, IsPlain)
                ? Word.str()
                : "'" + join(split(Word, '\''), "'\\''") + "'";
  }
  return Line;
}

/// Returns clang's first line, which follows our "cannot compile" line.
static StringRef summary(StringRef Problem) {
  return Problem.split('\n').second.split('\n').first;
}

static void printRanking(ArrayRef<Candidate> Tried, double Baseline) {
  auto Ranked = to_vector(make_pointer_range(Tried));
  sort(Ranked, [](const Candidate *A, const Candidate *B) {
    return std::pair(A->rank(), A) < std::pair(B->rank(), B);
  });
  outs() << formatv("{0,10} {1,7}  {2,-10} flags\n", "cost", "to -O2",
                    "candidate");
  for (const Candidate *C : Ranked)
    outs() << formatv(
        "{0,10} {1,7}  {2,-10} {3}\n",
        C->Cost ? formatTime(*C->Cost) : "dropped",
        C->Cost ? formatv("{0:F3}", shareOf(*C->Cost, Baseline)).str() : "",
        C->Name, shellWords(C->How.flags()));
}

static Expected<Recipe> choose(const Program &P) {
  auto Start = std::chrono::steady_clock::now();
  Expected<Program::Build> Usual = P.costOne();
  if (!Usual)
    return Usual.takeError();
  std::chrono::duration<double> Taken =
      std::chrono::steady_clock::now() - Start;
  unsigned Seconds = Timeout ? Timeout : std::max(5 * Taken.count(), 20.0);
  const CostWeights &Weights = CostWeights::builtIn();
  double Baseline = Weights.timeOf(Usual->Cost.Sum);

  SearchOptions Options = {Budget, Seed, !ProfilePath.empty()};
  if (!Options.IsProfiled && !Budget.getNumOccurrences())
    Options.Budget = 0;
  SearchResult Result =
      searchRecipes(Options, Baseline, [&](MutableArrayRef<Candidate> Batch) {
        std::vector<std::vector<std::string>> Flags;
        for (const Candidate &C : Batch)
          Flags.push_back(C.How.flags());
        for (auto [C, Build] : zip(Batch, P.cost(Flags, Seconds)))
          if (Build.Problem.empty())
            C.Cost = Weights.timeOf(Build.Cost.Sum);
          else
            errs() << "layline: dropped " << C.Name << ": "
                   << printable(summary(Build.Problem)) << "\n";
      });
  printRanking(Result.Tried, Baseline);
  if (!Options.IsProfiled)
    outs() << "\nWithout --profile, costs are too rough to choose other than "
              "-O2 or -O3.\n";
  outs() << "\nChosen: " << Result.Tried[Result.Chosen].Name << "\n";
  return Result.Tried[Result.Chosen].How;
}

static Error runTune(Invocation &Call) {
  Call.addInput(ProfilePath);
  if (Error E = Call.prepare({"-O2"}))
    return E;
  auto P = Program::load(Call, ProfilePath);
  if (!P)
    return P.takeError();
  Expected<Recipe> Winner = choose(**P);
  if (!Winner)
    return Winner.takeError();

  std::vector<std::string> Flags = Winner->flags();
  if (Error E = Call.build(Call.units(), to_vector_of<StringRef>(Flags),
                           Call.clangFlags()))
    return E;
  Flags.insert(Flags.begin(), Call.compiler().pluginFlag());
  outs() << "Recipe: " << shellWords(Flags) << "\n";
  return Error::success();
}
