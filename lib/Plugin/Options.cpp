//===- Options.cpp - The command line, as plain values --------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Options.h"
#include "layline/Host/HostOptions.h"
#include "layline/Steering/Growth.h"
#include "layline/Support/CarriedOption.h"

using namespace llvm;
using namespace layline;

namespace {
template <typename T> using Plain = OwnOption<cl::opt<T>>;
template <typename T> using Carried = OwnOption<CarriedOption<T>>;

/// The first three are Effort's.
enum class EffortChoice { Low, Normal, High, ByLevel };

/// Not globals, which would register before the host has been checked.
struct CommandLine {
  const PlacementOptions Defaults;

  Carried<EstimatorKind> Estimator{
      "layline-estimator", "How branch probabilities are estimated",
      cl::init(EstimatorKind::Learned),
      cl::values(clEnumValN(EstimatorKind::Learned, "learned",
                            "Rules and a learned model"),
                 clEnumValN(EstimatorKind::WuLarus, "wu-larus",
                            "Wu and Larus's combined heuristics"),
                 clEnumValN(EstimatorKind::Uniform, "uniform",
                            "Loops continue 90% of the time; the rest is even"),
                 clEnumValN(EstimatorKind::LLVM, "llvm", "LLVM's heuristics"))};
  Carried<Scheduler> Kind{
      "layline-scheduler", "How blocks are ordered", cl::init(Defaults.Kind),
      cl::values(clEnumValN(Scheduler::ExtTSP, "exttsp", "By the ExtTSP score"),
                 clEnumValN(Scheduler::Normal, "normal", "As LLVM orders them"),
                 clEnumValN(Scheduler::Random, "random",
                            "In a seeded shuffle, for testing"))};
  Carried<unsigned> Seed{"layline-seed", "The seed of the random scheduler"};
  Carried<unsigned> SplitThreshold{"layline-split-threshold",
                                   "The longest chain to split at each block",
                                   cl::init(Defaults.Solver.SplitThreshold)};
  Carried<SizeModel> Sizes{
      "layline-sizes", "How block sizes are estimated",
      cl::init(Defaults.Sizes),
      cl::values(
          clEnumValN(SizeModel::Exact, "exact", "As they will be encoded"),
          clEnumValN(SizeModel::Fixed, "fixed", "Four bytes an instruction"))};
  Carried<EffortChoice> Effort{
      EffortAttribute, "How hard the solver searches",
      cl::init(EffortChoice::ByLevel),
      cl::values(clEnumValN(EffortChoice::ByLevel, "level",
                            "By the optimisation level"),
                 clEnumValN(EffortChoice::Low, "low", "As at -O1"),
                 clEnumValN(EffortChoice::Normal, "normal", "As at -O2"),
                 clEnumValN(EffortChoice::High, "high", "As at -O3"))};
  Carried<bool> Duplicate{"layline-duplicate", "Replace jumps with copies",
                          cl::init(true)};
  Carried<bool> Inline{"layline-steer-inlining", "Inline hot calls",
                       cl::init(true)};
  Carried<unsigned> Growth{"layline-growth", "The most code to add",
                           cl::value_desc("percent")};
  Carried<bool> Promote{"layline-promote", "Keep globals in registers in loops",
                        cl::init(true)};
  Carried<bool> CopyLoops{"layline-copy-loops", "Speed up loops by copies",
                          cl::init(true)};
  Carried<bool> Divide{"layline-divide", "Expand 64-bit divisions by constants",
                       cl::init(true)};
  Carried<bool> PriceSaves{"layline-price-saves",
                           "Save registers only where needed", cl::init(true)};
  Carried<bool> Split{"layline-split-cold",
                      "Move cold blocks to a section of their own"};
  Carried<bool> OrderFunctions{"layline-order-functions",
                               "Order functions by their calls"};
  Carried<bool> Mark{"layline-marker", "Leave a marker for layline check",
                     cl::init(true)};
  Carried<std::string> Skip{SkipAttribute, "Passes to leave out",
                            cl::value_desc("pass,...")};
  Carried<std::string> Added{PassesAttribute, "Function passes to add",
                             cl::value_desc("pipeline")};

  Plain<std::string> Sequences{"layline-sequences",
                               "Choose a pass sequence for each function",
                               cl::ValueOptional, cl::value_desc("file")};
  OwnOption<cl::list<std::string>> Lists{
      "layline-list", "Settings and measurements for functions",
      cl::value_desc("file")};
  Plain<unsigned> BisectLimit{"layline-bisect-limit",
                              "Act on this many functions of a file"};
  Plain<bool> LinkerHasPlugin{"layline-lto",
                              "Promise that an LTO link will load the plugin"};
  Plain<bool> DivideAlways{"layline-divide-always", "Expand every division",
                           cl::Hidden};
  Plain<bool> PrintSizes{"layline-print-sizes",
                         "Print the estimated size of each block", cl::Hidden};
  Plain<CostDetail> Detail{
      "layline-record", "What to add to costs", cl::Hidden,
      cl::values(clEnumValN(CostDetail::Loops, "loops", "For an audit"),
                 clEnumValN(CostDetail::Blocks, "blocks", "For a report"))};
  Plain<std::string> CostFile{"layline-record-cost", "Where to write costs",
                              cl::Hidden};
};
} // namespace

/// It is never freed, as the host keeps pointers into it.
static CommandLine *Given;

void layline::registerOptions() { Given = new CommandLine; }

GlobalOptions layline::globalOptions() {
  GlobalOptions O;
  copy_if(Given->Lists, std::back_inserter(O.Controls.ListPaths),
          [](StringRef Path) { return !Path.empty(); });
  if (Given->BisectLimit.getNumOccurrences())
    O.Controls.BisectLimit = Given->BisectLimit;
  if (!Given->Skip.empty())
    for (StringRef Name : split(Given->Skip, ','))
      O.GivenSequence.Skip.push_back(Name.str());
  O.GivenSequence.Passes = Given->Added;
  // A sequence on the command line is for every function.
  if (Given->Sequences.getNumOccurrences() && Given->Sequences != "false" &&
      Given->Skip.empty() && Given->Added.empty())
    O.SequenceTablePath =
        Given->Sequences == "true" ? "" : StringRef(Given->Sequences);
  O.HasEffort = Given->Effort.getNumOccurrences();
  O.CostFile = Given->CostFile;
  O.Detail = Given->Detail;
  O.LinkerHasPlugin = Given->LinkerHasPlugin;
  O.DivideAlways = Given->DivideAlways;
  return O;
}

FunctionOptions layline::optionsOf(const Function &F) {
  FunctionOptions O;
  O.Estimator = Given->Estimator.of(F);
  PlacementOptions &P = O.Placement;
  P.Kind = Given->Kind.of(F);
  P.Seed = Given->Seed.of(F);
  P.Solver.SplitThreshold = Given->SplitThreshold.of(F);
  if (EffortChoice Choice = Given->Effort.of(F);
      Choice != EffortChoice::ByLevel)
    P.Level = static_cast<Effort>(Choice);
  P.Sizes = Given->Sizes.of(F);
  P.Alignment = {host::alignmentOfBlocks(), host::alignmentOfJumpTargets()};
  O.Growth = Given->Growth.ifGivenFor(F);
  P.Growth = Given->Duplicate.of(F) ? O.Growth.value_or(UsualGrowth) : 0;
  P.Split = Given->Split.of(F);
  P.HasOurWeights = O.Estimator != EstimatorKind::LLVM;
  P.LLVMSplits = host::splitsFunctions();
  P.PrintSizes = Given->PrintSizes;

  // LLVM's estimator with LLVM's order asks for LLVM's own code.
  O.IsStock = !P.HasOurWeights && P.Kind == Scheduler::Normal;
  O.Inline = Given->Inline.of(F) && O.Estimator == EstimatorKind::Learned &&
             !host::userSetsInliner();
  O.Promote = Given->Promote.of(F) && !O.IsStock;
  O.CopyLoops = Given->CopyLoops.of(F) && !O.IsStock;
  O.Divide = Given->Divide.of(F) && !O.IsStock;
  O.PriceSaves = Given->PriceSaves.of(F) && P.HasOurWeights;
  O.OrderFunctions = Given->OrderFunctions.of(F);
  O.Mark = Given->Mark.of(F);
  O.Skip = F.isDeclaration() || whyOff(F) ? "" : Given->Skip.of(F);
  return O;
}

void layline::storeOptions(Module &M) {
  CommandLine &C = *Given;
  carryOptions(M, C.Estimator, C.Kind, C.Seed, C.SplitThreshold, C.Sizes,
               C.Effort, C.Duplicate, C.Inline, C.Growth, C.Promote,
               C.CopyLoops, C.Divide, C.PriceSaves, C.Split, C.OrderFunctions,
               C.Mark, C.Skip, C.Added);
  // An LTO link would not see the user's threshold.
  if (host::userSetsInliner())
    carry(M, C.Inline.ArgStr, "false");
}
