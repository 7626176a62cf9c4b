//===- Reports.cpp - What counts say about the estimator ------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Reports.h"
#include "layline/Estimate/Branches/Estimator.h"
#include "layline/Estimate/Model/Model.h"
#include "layline/Estimate/Rules/Rules.h"
#include "layline/Support/Probability.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/BranchProbabilityInfo.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/ProfDataUtils.h"
#include "llvm/Support/EndianStream.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/ScopedPrinter.h"

using namespace llvm;
using namespace layline;

void layline::annotate(const Counters &Counts) {
  for (Instruction *I : Counts.branches()) {
    SmallVector<uint64_t> Weights(Counts.of(*I));
    if (sum_of(Weights) == 0)
      continue;
    if (isa<SwitchInst, IndirectBrInst>(I)) {
      // Edges to one block share its count.
      MapVector<const BasicBlock *, unsigned> NumEdges;
      for (const BasicBlock *To : successors(I))
        ++NumEdges[To];
      Weights.clear();
      for (const BasicBlock *To : successors(I))
        Weights.push_back(divideCeil(
            Counts.of(*I)[NumEdges.find(To) - NumEdges.begin()], NumEdges[To]));
    }
    // An edge that never ran is rare, but can still have a best order.
    for (uint64_t &Weight : Weights)
      Weight = 16 * Weight + 1;
    setFittedBranchWeights(*I, Weights, /*IsExpected=*/false);
  }
}

/// Counts executions that go against a prediction. A tie is half wrong.
static uint64_t missed(ArrayRef<uint64_t> Ran, double ProbabilityOfTrue) {
  return ProbabilityOfTrue == 0.5 ? sum_of(Ran) / 2
                                  : Ran[ProbabilityOfTrue > 0.5];
}

using ProbabilityMap = DenseMap<const Instruction *, double>;

/// Returns what LLVM believes of each branch, hints included.
static ProbabilityMap llvmProbabilities(Module &M) {
  ProbabilityMap Result;
  TargetLibraryInfoImpl Library(M.getTargetTriple());
  for (Function &F : M) {
    if (F.isDeclaration())
      continue;
    DominatorTree Dominators(F);
    LoopInfo Loops(Dominators);
    TargetLibraryInfo TLI(Library, &F);
    BranchProbabilityInfo BPI(F, Loops, &TLI, &Dominators);
    for (BasicBlock &BB : F)
      if (isa<BranchInst>(BB.getTerminator()) && succ_size(&BB) == 2)
        Result[BB.getTerminator()] = toDouble(BPI.getEdgeProbability(&BB, 0U));
  }
  return Result;
}

void layline::printMisses(Module &M, const Counters &Counts, raw_ostream &OS) {
  ProbabilityMap Stock = llvmProbabilities(M);
  json::Object Missed;
  for (auto [Name, Kind] : {std::pair("llvm", EstimatorKind::LLVM),
                            {"uniform", EstimatorKind::Uniform},
                            {"wu-larus", EstimatorKind::WuLarus},
                            {"learned", EstimatorKind::Learned}}) {
    ProbabilityMap Believed = Stock;
    predictModule(
        M, [Only = Kind](const Function &) { return Only; },
        [&](Instruction &I, const Prediction &P) {
          if (isa<BranchInst>(I))
            Believed[&I] = P.Probabilities[0];
        });
    uint64_t Sum = 0;
    for (auto [Branch, Probability] : Believed)
      Sum += missed(Counts.of(*Branch), Probability);
    Missed[Name] = Sum;
  }

  uint64_t Executed = 0, Unavoidable = 0;
  for (const Instruction *Branch : make_first_range(Stock)) {
    Executed += sum_of(Counts.of(*Branch));
    Unavoidable += *min_element(Counts.of(*Branch));
  }
  Missed["perfect"] = Unavoidable;
  OS << json::Value(
            json::Object{{"executed", Executed}, {"missed", std::move(Missed)}})
     << '\n';
}

void layline::printWrongGuesses(Module &M, const Counters &Counts,
                                raw_ostream &OS) {
  predictModule(
      M, [](const Function &) { return EstimatorKind::Learned; },
      [&](Instruction &I, const Prediction &P) {
        ArrayRef<uint64_t> Ran = Counts.of(I);
        if (!isa<BranchInst>(I))
          return;
        uint64_t Cost = missed(Ran, P.Probabilities[0]) - *min_element(Ran);
        if (Cost == 0)
          return;
        OS << formatv("{0}\t{1}\tguessed {2:P0} by {3}, was {4:P0}\t", Cost,
                      I.getFunction()->getName(), P.Probabilities[0], P.Reason,
                      static_cast<double>(Ran[0]) / sum_of(Ran))
           << StringRef(to_string(*I.getOperand(0))).split('\n').first << '\t';
        I.getDebugLoc().print(OS);
        OS << '\n';
      });
}

/// Reads a list of enumerators, such as "A, B" or "A = 1, B = 2".
static json::Object enumerators(StringRef List) {
  json::Object Values;
  unsigned Next = 0;
  for (StringRef Item : split(List, ',')) {
    auto [Name, Value] = Item.split('=');
    to_integer(Value.trim(), Next);
    Values[Name.trim()] = Next++;
  }
  return Values;
}

void layline::printSchema(raw_ostream &OS) {
  json::Object Enums;
  json::Array Features, Rules;
#define ENUM(Name, ...) Enums[#Name] = enumerators(#__VA_ARGS__);
#define FEATURE(Group, Type, Name)                                             \
  Features.push_back(json::Object{{"name", #Group "." #Name}, {"type", #Type}});
#include "layline/Estimate/Features/Features.def"
  for (const Rule &R : rules())
    Rules.push_back(R.Name);
  OS << json::Value(json::Object{{"features", std::move(Features)},
                                 {"enums", std::move(Enums)},
                                 {"rules", std::move(Rules)},
                                 {"signature", featureSignature()}})
     << '\n';
}

namespace {
/// The record that training/estimator/examples.py reads.
struct Example {
  support::ulittle64_t Taken, Total;
  /// The position of this Evidence among those of its branch.
  support::ulittle32_t Part;
  std::array<uint8_t, Observation::NumFeatures> Late, Early;
};
} // namespace

void layline::writeExamples(Module &M, const Counters &Counts,
                            raw_ostream &OS) {
  observeModule(M, [&](Instruction &I, const BranchEvidence &Known) {
    ArrayRef<uint64_t> Ran = Counts.of(I);
    uint64_t Total = sum_of(Ran);
    if (Total == 0)
      return;
    for (auto [Part, E] : enumerate(Known.Parts)) {
      Example Record;
      Record.Taken = Ran[Known.Targets.empty() ? !Known.PassesIfTrue : Part];
      Record.Total = Total;
      Record.Part = Part;
      Record.Late = E.Late.toBytes();
      Record.Early = E.Early.toBytes();
      OS.write(reinterpret_cast<const char *>(&Record), sizeof(Record));
    }
  });
}

Error layline::writePredictions(StringRef ModelFile, StringRef ExamplesFile,
                                raw_ostream &OS) {
  Model Trained(arrayRefFromStringRef(ModelFile));
  if (!Trained.isCurrent() || ExamplesFile.size() % sizeof(Example))
    return createStringError("the model or the examples are of another build");
  ArrayRef Examples(reinterpret_cast<const Example *>(ExamplesFile.data()),
                    ExamplesFile.size() / sizeof(Example));
  SmallVector<Evidence, 1> Parts;
  for (auto [Index, Record] : enumerate(Examples)) {
    Parts.push_back({Observation::fromBytes(Record.Late),
                     Observation::fromBytes(Record.Early)});
    if (Index + 1 < Examples.size() && Examples[Index + 1].Part != 0)
      continue;
    for (double Probability : Trained.predict(Parts))
      support::endian::write(OS, Probability, endianness::little);
    Parts.clear();
  }
  return Error::success();
}
