//===- Options.cpp - The command line, as plain values --------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Options.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;
using namespace layline;

namespace {
/// LLVM's parser rejects an unknown value without naming the known ones.
template <typename T> struct ListingParser : cl::parser<T> {
  using cl::parser<T>::parser;

  // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method)
  bool parse(cl::Option &O, StringRef Name, StringRef Text, T &Value) {
    SmallVector<StringRef, 4> Known;
    for (unsigned I = 0; I < this->getNumOptions(); ++I)
      Known.push_back(this->getOption(I));
    if (is_contained(Known, Text))
      return cl::parser<T>::parse(O, Name, Text, Value);
    return O.error("unknown value '" + Text +
                   "'; valid values are: " + join(Known, ", "));
  }
};

template <typename T> using EnumOption = cl::opt<T, false, ListingParser<T>>;
} // namespace

static cl::OptionCategory Category("Layline options");
static const PlacementOptions Defaults;

static EnumOption<EstimatorKind> Estimator(
    "layline-estimator", cl::desc("How branch probabilities are estimated"),
    cl::init(EstimatorKind::Learned), cl::cat(Category),
    cl::values(clEnumValN(EstimatorKind::Learned, "learned",
                          "Rules and a learned model"),
               clEnumValN(EstimatorKind::WuLarus, "wu-larus",
                          "Wu and Larus's combined heuristics"),
               clEnumValN(EstimatorKind::Uniform, "uniform",
                          "Loops continue 90% of the time; the rest is even"),
               clEnumValN(EstimatorKind::LLVM, "llvm", "LLVM's heuristics")));

static EnumOption<Scheduler> SchedulerKind(
    "layline-scheduler", cl::desc("How blocks are ordered"),
    cl::init(Defaults.Kind), cl::cat(Category),
    cl::values(clEnumValN(Scheduler::ExtTSP, "exttsp", "By the ExtTSP score"),
               clEnumValN(Scheduler::Normal, "normal", "As LLVM orders them"),
               clEnumValN(Scheduler::Random, "random",
                          "In a seeded shuffle, for testing")));

static cl::opt<uint64_t> Seed("layline-seed",
                              cl::desc("The seed of the random scheduler"),
                              cl::init(Defaults.Seed), cl::cat(Category));

static cl::opt<unsigned> SplitThreshold(
    "layline-split-threshold",
    cl::desc("The longest chain that a merge tries to split at every block"),
    cl::init(Defaults.Solver.SplitThreshold), cl::cat(Category));

static EnumOption<SizeModel> Sizes(
    "layline-sizes", cl::desc("How block sizes are estimated"),
    cl::init(Defaults.Sizes), cl::cat(Category),
    cl::values(clEnumValN(SizeModel::Exact, "exact", "As they will be encoded"),
               clEnumValN(SizeModel::Fixed, "fixed",
                          "Four bytes an instruction")));

static cl::opt<bool>
    PrintSizes("layline-print-sizes",
               cl::desc("Print the estimated size of each block"), cl::Hidden,
               cl::cat(Category));

/// Reads one of the host's options, whose variables are private to it.
template <typename T> static T hostOption(StringRef Name) {
  cl::Option *Option = cl::getRegisteredOptions().lookup(Name);
  return Option ? static_cast<cl::opt<T> *>(Option)->getValue() : T();
}

EstimatorKind layline::estimatorOption() { return Estimator; }

PlacementOptions layline::placementOptions() {
  auto HostAlignment = [](StringRef Name) {
    return Align(uint64_t(1) << hostOption<unsigned>(Name));
  };
  PlacementOptions Options;
  Options.Kind = SchedulerKind;
  Options.Seed = Seed;
  Options.Solver.SplitThreshold = SplitThreshold;
  Options.Sizes = Sizes;
  Options.Alignment = {HostAlignment("align-all-blocks"),
                       HostAlignment("align-all-nofallthru-blocks")};
  Options.PrintSizes = PrintSizes;
  return Options;
}

std::string layline::hostPassPipeline() {
  return hostOption<std::string>("passes");
}
