//===- CallHeat.cpp - How often a call runs in the whole program ----------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Estimate/Frequency/CallHeat.h"
#include "layline/Estimate/Frequency/CallFeatures.h"
#include "layline/Estimate/Frequency/Frequencies.h"
#include "layline/Estimate/Model/Forest.h"
#include "layline/Support/Measured.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace layline;

static constexpr uint8_t ModelFile[] = {
#include "CallModelBytes.inc"
};
static constexpr uint32_t FormatVersion = 2;
/// The heat at which the trees give even odds.
static constexpr double EvenHeat = 8;
/// The least heat of a function that the user calls hot.
static constexpr double MarkedHeat = 30;

namespace {
struct Header {
  support::ulittle32_t Version;
  support::ulittle64_t Signature;
  support::ulittle32_t NumTrees;
};
} // namespace

uint64_t layline::callFeatureSignature() {
  return xxh3_64bits(
#define FEATURE(Group, Type, Name) #Type " " #Group "." #Name " "
#include "layline/Estimate/Frequency/CallFeatures.def"
  );
}

bool layline::isCallModelCurrent() {
  ArrayRef File(ModelFile);
  const Header &Head = takeRecords<Header>(File, 1).front();
  return Head.Version == FormatVersion &&
         Head.Signature == callFeatureSignature();
}

static bool isCold(const CallBase &Call, double Runs) {
  // Below what any one prediction gives: a hint, or a path that ends in abort.
  constexpr double RareBelow = 1.0 / 1500;
  return Runs < RareBelow || Call.hasFnAttr(Attribute::Cold) ||
         Call.doesNotReturn() ||
         Call.getCaller()->hasFnAttribute(Attribute::Cold);
}

/// Raises the calls to each function that is marked hot, in proportion.
static void heatMarkedCallees(MutableArrayRef<HeatedCall> Calls) {
  auto ToMarked = make_filter_range(Calls, [](const HeatedCall &Each) {
    return Each.Heat > 0 && Each.Call->hasFnAttr(Attribute::Hot);
  });
  SmallDenseMap<const Value *, double> Sums;
  for (auto [Call, Heat] : ToMarked)
    Sums[Call->getCalledOperand()] += Heat;
  for (auto &[Call, Heat] : ToMarked)
    Heat *= std::max(MarkedHeat / Sums[Call->getCalledOperand()], 1.0);
}

/// Divides the measured heat of each callee among its calls. A caller that has
/// twice the time, or does half as much between two calls, makes twice as many.
static void applyMeasuredHeat(MutableArrayRef<HeatedCall> Calls,
                              Frequencies &Estimate) {
  // A list rounds smaller shares to nothing.
  constexpr double LeastShare = 1e-4;
  DenseMap<const Function *, std::optional<double>> CallerRuns;
  auto RunsOf = [&](const Function &F) {
    auto [It, IsNew] = CallerRuns.try_emplace(&F);
    if (auto Own = IsNew ? measuredHeat(F) : std::nullopt) {
      double Work = 0;
      for (const BasicBlock &BB : F)
        Work += Estimate.runs(BB) * BB.size();
      It->second = isIdle(F) ? 0 : std::max(Own->Share, LeastShare) / Work;
    }
    return It->second;
  };

  MapVector<const Function *, SmallVector<HeatedCall *>> ByCallee;
  for (HeatedCall &Each : Calls) {
    std::optional<double> Runs = RunsOf(*Each.Call->getCaller());
    const Function *Callee = Each.Call->getCalledFunction();
    if (!Runs || Each.Heat == 0)
      continue;
    if (Callee && measuredHeat(*Callee)) {
      Each.Heat = *Runs * Estimate.runs(*Each.Call);
      ByCallee[Callee].push_back(&Each);
    } else if (*Runs == 0) {
      Each.Heat = 0;
    }
  }
  for (auto &[Callee, Own] : ByCallee) {
    double Sum = 0;
    for (const HeatedCall *Each : Own)
      Sum += Each->Heat;
    double Measured = measuredHeat(*Callee).value_or(MeasuredHeat()).Calls;
    for (HeatedCall *Each : Own)
      Each->Heat *= Sum > 0 ? Measured / Sum : 0;
  }
}

std::vector<HeatedCall>
layline::estimateCallHeat(Module &M, Frequencies &Estimate, CallFilter Wanted) {
  ArrayRef File(ModelFile);
  size_t NumTrees = takeRecords<Header>(File, 1).front().NumTrees;
  Forest Trees(File, NumTrees);
  std::vector<HeatedCall> Calls;
  auto Add = [&](CallBase &Call, const CallFeatures &Features) {
    double Runs = Estimate.runs(Call);
    double Heat = EvenHeat * Trees.odds(Features.toBytes());
    if (Call.getCaller()->hasFnAttribute(Attribute::Hot))
      Heat = std::max(Heat, MarkedHeat * std::min(Runs, 1.0));
    Calls.push_back({&Call, isCold(Call, Runs) ? 0 : Heat});
  };
  observeCalls(M, Estimate, Wanted, Add);
  heatMarkedCallees(Calls);
  applyMeasuredHeat(Calls, Estimate);
  return Calls;
}
