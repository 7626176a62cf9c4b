//===- Options.cpp - The command line, as plain values --------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Options.h"
#include "CarriedOption.h"
#include "layline/CodeGen/SaveCost.h"
#include "layline/Support/Eligibility.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace layline;

static cl::OptionCategory Category("Layline options");
static const PlacementOptions Defaults;

static CarriedOption<EstimatorKind> Estimator(
    "layline-estimator", cl::desc("How branch probabilities are estimated"),
    cl::init(EstimatorKind::Learned), cl::cat(Category),
    cl::values(clEnumValN(EstimatorKind::Learned, "learned",
                          "Rules and a learned model"),
               clEnumValN(EstimatorKind::WuLarus, "wu-larus",
                          "Wu and Larus's combined heuristics"),
               clEnumValN(EstimatorKind::Uniform, "uniform",
                          "Loops continue 90% of the time; the rest is even"),
               clEnumValN(EstimatorKind::LLVM, "llvm", "LLVM's heuristics")));

static CarriedOption<Scheduler> SchedulerKind(
    "layline-scheduler", cl::desc("How blocks are ordered"),
    cl::init(Defaults.Kind), cl::cat(Category),
    cl::values(clEnumValN(Scheduler::ExtTSP, "exttsp", "By the ExtTSP score"),
               clEnumValN(Scheduler::Normal, "normal", "As LLVM orders them"),
               clEnumValN(Scheduler::Random, "random",
                          "In a seeded shuffle, for testing")));

static CarriedOption<unsigned>
    Seed("layline-seed", cl::desc("The seed of the random scheduler"),
         cl::init(Defaults.Seed), cl::cat(Category));

static CarriedOption<unsigned> SplitThreshold(
    "layline-split-threshold",
    cl::desc("The longest chain that a merge tries to split at every block"),
    cl::init(Defaults.Solver.SplitThreshold), cl::cat(Category));

static CarriedOption<SizeModel> Sizes(
    "layline-sizes", cl::desc("How block sizes are estimated"),
    cl::init(Defaults.Sizes), cl::cat(Category),
    cl::values(clEnumValN(SizeModel::Exact, "exact", "As they will be encoded"),
               clEnumValN(SizeModel::Fixed, "fixed",
                          "Four bytes an instruction")));

static CarriedOption<bool> Duplicate(
    "layline-duplicate",
    cl::desc("Replace jumps with copies of the code that they lead to"),
    cl::init(Defaults.Duplicate), cl::cat(Category));

static CarriedOption<bool>
    SteerInlining("layline-steer-inlining",
                  cl::desc("Inline hot calls that LLVM's inliner has left"),
                  cl::init(true), cl::cat(Category));

static CarriedOption<bool>
    Promote("layline-promote",
            cl::desc("Keep what a loop stores in a register"), cl::init(true),
            cl::cat(Category));

static CarriedOption<bool>
    Divide("layline-divide",
           cl::desc("Divide by 64-bit constants with multiplications"),
           cl::init(true), cl::cat(Category));

static cl::opt<bool> DivideAlways(
    "layline-divide-always",
    cl::desc("Do so at every width and on every target, for testing"),
    cl::Hidden, cl::cat(Category));

static CarriedOption<bool> PriceSaves(
    "layline-price-saves",
    cl::desc("Save callee-saved registers only on the paths that need them"),
    cl::init(true), cl::cat(Category));

static CarriedOption<bool>
    Split("layline-split-cold",
          cl::desc("Move cold blocks to a section of their own"),
          cl::init(Defaults.Split), cl::cat(Category));

static CarriedOption<bool> OrderFunctions(
    "layline-order-functions",
    cl::desc("Order functions by the estimated calls between them"),
    cl::cat(Category));

namespace {
/// The first three are Effort's.
enum class EffortChoice { Low, Normal, High, ByLevel };
} // namespace

static CarriedOption<EffortChoice> LayoutEffort(
    StringRef(EffortAttribute), cl::desc("How hard the solver searches"),
    cl::init(EffortChoice::ByLevel), cl::cat(Category),
    cl::values(clEnumValN(EffortChoice::ByLevel, "level",
                          "By the optimisation level"),
               clEnumValN(EffortChoice::Low, "low", "As at -O1"),
               clEnumValN(EffortChoice::Normal, "normal", "As at -O2"),
               clEnumValN(EffortChoice::High, "high", "As at -O3")));

static CarriedOption<std::string>
    Skip(StringRef(SkipAttribute), cl::value_desc("pass,..."),
         cl::desc("Passes to leave out of the pipeline"), cl::cat(Category));

static CarriedOption<std::string>
    Added(StringRef(PassesAttribute), cl::value_desc("pipeline"),
          cl::desc("Function passes to run before the vectoriser"),
          cl::cat(Category));

static cl::opt<std::string>
    Sequences("layline-sequences", cl::ValueOptional, cl::value_desc("file"),
              cl::desc("Choose a pass sequence for each function"),
              cl::cat(Category));

static cl::opt<std::string> List(
    "layline-list", cl::value_desc("file"),
    cl::desc(
        "A special-case list of functions to turn off, force or call cold"),
    cl::cat(Category));

static cl::opt<unsigned> BisectLimit(
    "layline-bisect-limit",
    cl::desc("Act on this many functions of each file, and list them all"),
    cl::cat(Category));

static cl::opt<bool>
    LinkerHasPlugin("layline-lto",
                    cl::desc("Promise that an LTO link will load the plugin"),
                    cl::cat(Category));

static cl::opt<bool>
    PrintSizes("layline-print-sizes",
               cl::desc("Print the estimated size of each block"), cl::Hidden,
               cl::cat(Category));

static cl::opt<bool>
    Detail("layline-record-detail",
           cl::desc("Add what `layline report` needs to the remarks"),
           cl::Hidden, cl::cat(Category));

/// Reads one of the host's options, whose variables are private to it.
static cl::opt<std::string>
    CostFile("layline-record-cost",
             cl::desc("Where to write what `layline cost` needs"), cl::Hidden,
             cl::cat(Category));

template <typename T> static T hostOption(StringRef Name) {
  cl::Option *Option = cl::getRegisteredOptions().lookup(Name);
  return Option ? static_cast<cl::opt<T> *>(Option)->getValue() : T();
}

/// Returns true if the user has said how much to inline.
static bool userSetsInliner() {
  StringRef Names[] = {"inline-threshold", "inlinedefault-threshold",
                       "enable-ml-inliner", "cgscc-inline-replay"};
  return any_of(Names, [](StringRef Name) {
    cl::Option *Option = cl::getRegisteredOptions().lookup(Name);
    return Option && Option->getNumOccurrences();
  });
}

void layline::storeOptions(Module &M) {
  if (!isSupportedTarget(M.getTargetTriple()))
    return;
  auto Store = [&](auto &...Options) {
    for (Function &F : M)
      if (!F.isDeclaration())
        (Options.storeOn(F), ...);
  };
  Store(Estimator, SchedulerKind, Seed, SplitThreshold, Sizes, Duplicate,
        SteerInlining, Promote, Divide, PriceSaves, Split, OrderFunctions,
        LayoutEffort, Skip, Added);
  // An LTO link would not see the user's threshold.
  if (userSetsInliner())
    for (Function &F : M)
      if (!F.isDeclaration())
        F.addFnAttr(SteerInlining.ArgStr, "false");
}

EstimatorKind layline::estimatorOption(const Function &F) {
  return Estimator.of(F);
}

bool layline::orderFunctionsOption(const Function &F) {
  return OrderFunctions.of(F);
}

PlacementOptions layline::placementOptions(const Function &F) {
  auto HostAlignment = [](StringRef Name) {
    return Align(uint64_t(1) << hostOption<unsigned>(Name));
  };
  PlacementOptions Options;
  Options.Kind = SchedulerKind.of(F);
  Options.Seed = Seed.of(F);
  Options.Solver.SplitThreshold = SplitThreshold.of(F);
  if (EffortChoice Choice = LayoutEffort.of(F); Choice != EffortChoice::ByLevel)
    Options.Level = static_cast<Effort>(Choice);
  Options.Sizes = Sizes.of(F);
  Options.Alignment = {HostAlignment("align-all-blocks"),
                       HostAlignment("align-all-nofallthru-blocks")};
  Options.Duplicate = Duplicate.of(F);
  Options.Split = Split.of(F);
  Options.HasOurWeights = Estimator.of(F) != EstimatorKind::LLVM;
  Options.LLVMSplits = hostOption<bool>("enable-split-machine-functions");
  Options.PrintSizes = PrintSizes;
  return Options;
}

ControlOptions layline::controlOptions() {
  ControlOptions Options;
  Options.ListPath = List;
  if (BisectLimit.getNumOccurrences())
    Options.BisectLimit = BisectLimit;
  return Options;
}

bool layline::steerInliningOption(const Function &F) {
  return SteerInlining.of(F) && Estimator.of(F) == EstimatorKind::Learned &&
         !userSetsInliner();
}

/// These two options together ask for LLVM's own code.
static bool isStock(const Function &F) {
  return Estimator.of(F) == EstimatorKind::LLVM &&
         SchedulerKind.of(F) == Scheduler::Normal;
}

bool layline::promoteOption(const Function &F) {
  return Promote.of(F) && !isStock(F);
}

bool layline::divideOption(const Function &F) {
  return Divide.of(F) && !isStock(F);
}

bool layline::divideAlwaysOption() { return DivideAlways; }

bool layline::priceSavesOption(const Function &F) {
  return PriceSaves.of(F) && estimatorOption(F) != EstimatorKind::LLVM;
}

cl::opt<unsigned> *layline::hostSaveCost() {
  cl::Option *Option = cl::getRegisteredOptions().lookup(SaveCostOption);
  return Option && !Option->getNumOccurrences()
             ? static_cast<cl::opt<unsigned> *>(Option)
             : nullptr;
}

Sequence layline::commandLineSequence() {
  Sequence Given;
  if (!Skip.empty())
    for (StringRef Name : split(Skip, ','))
      Given.Skip.push_back(Name.str());
  Given.Passes = Added;
  return Given;
}

std::optional<StringRef> layline::sequencesOption() {
  // A sequence on the command line is for every function.
  if (!Sequences.getNumOccurrences() || Sequences == "false" || !Skip.empty() ||
      !Added.empty())
    return std::nullopt;
  return Sequences == "true" ? "" : StringRef(Sequences);
}

StringRef layline::costFileOption() { return CostFile; }

bool layline::detailOption() { return Detail; }

bool layline::linkerHasPlugin() { return LinkerHasPlugin; }

std::string layline::hostPassPipeline() {
  return hostOption<std::string>("passes");
}
