//===- Tune.cpp - The tune subcommand -------------------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Instrument.h"
#include "Tuner.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace layline;

static Error runTune(Invocation &Call);

static Command Self("tune",
                    "Find and save the recipe that builds a program fastest",
                    R"(
  layline tune main.c parser.c --run '{} input.txt' --save tuned -- -lm
  layline tune -p build --profile default.profraw --save tuned
  layline tune -p build --stale tuned
)",
                    Product::Program, runTune);
static ProfileOption ProfilePath(Self);

static cl::opt<std::string>
    Run("run", cl::value_desc("command"),
        cl::desc("The workload: a shell command, with {} for the program"),
        cl::sub(Self), cl::cat(toolCategory()));

static cl::opt<std::string>
    Save("save", cl::value_desc("folder"),
         cl::desc("Where to write layline.cfg and layline.list"), cl::sub(Self),
         cl::cat(toolCategory()));

static cl::opt<std::string>
    Stale("stale", cl::value_desc("path"),
          cl::desc("Only print the entries of this list that no longer fit"),
          cl::sub(Self), cl::cat(toolCategory()));

static cl::opt<unsigned>
    Budget("budget", cl::value_desc("count"), cl::init(SearchOptions().Budget),
           cl::desc("The most candidates to cost, besides the levels (default: "
                    "10 with a profile or a run, or else 0)"),
           cl::sub(Self), cl::cat(toolCategory()));

static cl::opt<unsigned>
    Orders("orders", cl::value_desc("count"), cl::init(8),
           cl::desc("The link orders to time each finalist in (default: 8)"),
           cl::sub(Self), cl::cat(toolCategory()));

static cl::opt<unsigned>
    Seed("seed", cl::value_desc("number"),
         cl::desc("The seed of the link orders, and of a long search"),
         cl::sub(Self), cl::cat(toolCategory()));

static cl::opt<unsigned> Timeout(
    "timeout", cl::value_desc("seconds"),
    cl::desc("Drop a candidate that takes this long for a file (default: five "
             "times what the first builds take, and at least 20)"),
    cl::sub(Self), cl::cat(toolCategory()));

static bool isGiven(const cl::Option &O) { return O.getNumOccurrences(); }

static Error checkOptions() {
  bool Builds = isGiven(Save) || isGiven(Self.Output);
  if (isGiven(Stale) && (Builds || isGiven(Run) || isGiven(ProfilePath)))
    return createStringError(
        "--stale goes with none of -o, --save, --run and --profile");
  if (!isGiven(Stale) && !Builds)
    return createStringError("give --save FOLDER, -o PROGRAM, or both");
  if (Orders < 2)
    return createStringError("--orders must be at least 2");
  return Error::success();
}

/// Returns the level that the flags give the most files, or nothing.
static StringRef givenLevel(ArrayRef<Unit> Units) {
  std::map<StringRef, unsigned> Files;
  for (const Unit &U : Units)
    ++Files[lastFlag(U, "-O")];
  return max_element(Files, less_second())->first;
}

static Expected<std::unique_ptr<Program>> loadProgram(Invocation &Call,
                                                      const Workload &Load) {
  if (!isGiven(Run) || isGiven(ProfilePath))
    return Program::load(Call, ProfilePath);
  errs() << "layline: building the program with counters\n";
  Expected<std::string> Counting = buildInstrumented(Call, {ShufflingLinker});
  if (!Counting)
    return Counting.takeError();
  if (Error E = Load.install(*Counting))
    return E;
  errs() << "layline: running the workload\n";
  Expected<Profile> Counts = Load.profile();
  return Counts ? Program::load(Call, &*Counts) : Counts.takeError();
}

static Expected<TunerOptions> tunerOptions(ArrayRef<Unit> Units) {
  TunerOptions Options;
  Options.IsProfiled = isGiven(Run) || !ProfilePath.empty();
  Options.CanList = Options.IsProfiled && isGiven(Save);
  Options.Timeout = Timeout;
  Options.Search.Budget = Options.IsProfiled || isGiven(Budget) ? Budget : 0U;
  Options.Search.Seed = Seed;
  // The flags of a config file come first, so those of the build outrank them.
  if (StringRef Level = givenLevel(Units); isGiven(Save) && !Level.empty()) {
    if (is_contained({"-O0", "-Os", "-Oz"}, Level))
      return createStringError("Layline does nothing at " + Level +
                               "; add -O2 or -O3 after --");
    Options.Level = Level;
    Options.Search.IsLevelFree = false;
  }
  Options.Search.IsGrowthFree = all_of(Units, [](const Unit &U) {
    return lastFlag(U, "-layline-growth").empty();
  });
  return Options;
}

static Error deliver(Invocation &Call, Tuner &Search,
                     const SavedRecipe &Saved) {
  Expected<std::vector<std::string>> Flags = Search.flagsOf(Search.chosen());
  if (!Flags)
    return Flags.takeError();
  if (isGiven(Self.Output)) {
    Expected<std::string> Built = Call.build(Call.units(), *Flags);
    if (Error E = Built ? Call.write(*Built) : Built.takeError())
      return E;
  }
  Flags->insert(Flags->begin(), Call.compiler().pluginFlag());
  if (isGiven(Save)) {
    if (Error E = Saved.write(Search.chosen()))
      return E;
    *Flags = {"--config", Saved.configPath()};
  }
  outs() << "Recipe: " << join(map_range(*Flags, quoteForShell), " ") << "\n";
  return Error::success();
}

static Error runTune(Invocation &Call) {
  if (Error E = checkOptions())
    return E;
  Workload Load;
  if (isGiven(Run))
    if (Error E = Load.create(Run, isGiven(Self.Output)
                                       ? sys::path::filename(Self.Output)
                                       : "program"))
      return E;
  Call.addInput(ProfilePath);
  if (Error E = Call.prepare())
    return E;
  if (isGiven(Stale))
    return printStaleEntries(Call, Stale);
  SavedRecipe Saved;
  if (isGiven(Save))
    if (Error E = Saved.open(Save, Call.units()))
      return E;
  Expected<TunerOptions> Options = tunerOptions(Call.units());
  if (!Options)
    return Options.takeError();

  auto P = loadProgram(Call, Load);
  if (!P)
    return P.takeError();
  Tuner Search(**P, *Options);
  if (Error E = Search.search())
    return E;
  if (isGiven(Run))
    if (Error E = Search.race(Call, Load, Orders))
      return E;
  Search.print(outs());
  return deliver(Call, Search, Saved);
}
