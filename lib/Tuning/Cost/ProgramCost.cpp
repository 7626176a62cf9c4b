//===- ProgramCost.cpp - The cost of a whole program ----------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Tuning/Cost/ProgramCost.h"
#include <cmath>

using namespace llvm;
using namespace layline;

const CostWeights &CostWeights::builtIn() {
  static const CostWeights Weights = [] {
    json::Value File = cantFail(json::parse(
#include "Weights.inc"
        ));
    json::Path::Root Root;
    json::ObjectMapper Object(File, Root);
    CostWeights Result;
    std::map<std::string, double> ByName;
    if (!Object.map("nanoseconds", ByName) ||
        !Object.map("calls", Result.Calls) ||
        !Object.map("otherCalls", Result.OtherCalls))
      reportFatalInternalError(Root.getError());
    for (auto [Name, Weight] : zip(TermNames, Result.Nanoseconds.Values))
      Weight = ByName[Name.str()];
    return Result;
  }();
  return Weights;
}

Terms CostWeights::apply(const Terms &Counts) const {
  Terms Times = Counts;
  for (auto [Time, Weight] : zip(Times.Values, Nanoseconds.Values))
    Time *= Weight;
  return Times;
}

double CostWeights::timeOf(const Terms &Counts) const {
  return sum_of(apply(Counts).Values);
}

/// Finds how often each out-of-line body runs. If f runs 100 times and its
/// inlined copies take 75 of those, its body runs 25 times. The copies' runs
/// depend in turn on their callers' bodies, so this iterates, which takes as
/// many rounds as inlining is deep.
static void findRuns(MutableArrayRef<ProgramCost::Function> Functions,
                     const SourceRuns &Source) {
  DenseMap<SourceId, unsigned> Bodies;
  for (const ProgramCost::Function &F : Functions)
    ++Bodies[F.Code->Source];

  constexpr unsigned Rounds = 32;
  DenseMap<SourceId, double> Inlined;
  for (unsigned Round = 0; Round < Rounds; ++Round) {
    DenseMap<SourceId, double> Next;
    for (ProgramCost::Function &F : Functions) {
      SourceId Id = F.Code->Source;
      auto [Runs, Calls, DataMisses] = Source.Functions.lookup(Id);
      double Share =
          Runs == 0 ? 0 : 1 - Inlined.lookup(Id) / std::max(Runs, Calls);
      double New = Runs * std::max(Share, 0.0) / Bodies[Id];
      // Damping stops functions inlined into each other from oscillating.
      F.Runs = Round ? (F.Runs + New) / 2 : New;
      for (const InlinedPart &Part : F.Code->Inlined)
        Next[Part.Source] += F.Runs * Part.Runs;
    }
    Inlined = std::move(Next);
  }
}

/// The estimate damps a recursion, so the calls to a function can add up to
/// more than its runs. Each inlined copy would then be new work. So the copies
/// of a function are scaled to run together as often as it does.
static void conserveWork(MutableArrayRef<ProgramCost::Function> Functions,
                         const SourceRuns &Source) {
  DenseMap<SourceId, double> Total;
  for (const ProgramCost::Function &F : Functions) {
    Total[F.Code->Source] += F.Runs;
    for (const InlinedPart &Part : F.Code->Inlined)
      Total[Part.Source] += F.Runs * Part.Runs;
  }
  auto Scale = [&](SourceId Id) {
    // A profile may lack a function that is always inlined.
    double Runs = Source.Functions.lookup(Id).Runs;
    return Runs > 0 && Total[Id] > 0 ? Runs / Total[Id] : 1;
  };
  for (ProgramCost::Function &F : Functions) {
    double Own = Scale(F.Code->Source), Mean = Own;
    for (const InlinedPart &Part : F.Code->Inlined)
      Mean += (Scale(Part.Source) - Own) * Part.Instructions /
              std::max(F.Code->Own[Term::Instructions], 1.0);
    F.Weight = F.Runs * Mean;
  }
}

/// A body is costed as if it got every call, the slow and the fast. Those that
/// an inlined early exit has answered would have taken its shortest way.
static void addOwnCosts(MutableArrayRef<ProgramCost::Function> Functions) {
  DenseMap<SourceId, double> Returned;
  for (const ProgramCost::Function &F : Functions)
    for (const InlinedPart &Part : F.Code->Inlined)
      Returned[Part.Source] += F.Weight * Part.EarlyReturns;
  for (ProgramCost::Function &F : Functions) {
    double &Left = Returned[F.Code->Source];
    F.Spared = std::min(Left, F.Weight);
    Left -= F.Spared;
    F.Runs = std::max(F.Runs - F.Spared, 0.0);
    for (auto [Sum, Own, Shortest] :
         zip(F.Sum.Values, F.Code->Own.Values, F.Code->Shortest.Values))
      Sum = std::max(F.Weight * Own - F.Spared * Shortest, 0.0);
  }
}

CacheModel::CacheModel(ArrayRef<double> Fetches, unsigned Capacity) {
  auto Resident = [&](double Share) {
    double Lines = 0;
    for (double Count : Fetches)
      Lines -= std::expm1(-Count * Share);
    return Lines;
  };
  // Bisect on log2(Span). If the whole program fits, Span ends at 1.
  double Low = -80, High = 0;
  constexpr unsigned Steps = 24;
  for (unsigned I = 0; I < Steps; ++I) {
    double Middle = (Low + High) / 2;
    (Resident(std::exp2(Middle)) > Capacity ? High : Low) = Middle;
  }
  Span = std::exp2(High);
}

double CacheModel::misses(double Fetches) const {
  double First = std::min(Fetches, 1.0);
  return First + (Span < 1 ? (Fetches - First) * std::exp(-Fetches * Span) : 0);
}

static void addCacheMisses(MutableArrayRef<ProgramCost::Function> Functions) {
  std::vector<double> Fetches;
  for (const ProgramCost::Function &F : Functions)
    for (double PerRun : F.Code->Lines)
      if (PerRun * F.Weight > 0)
        Fetches.push_back(PerRun * F.Weight);
  CacheModel Cache(Fetches);
  for (ProgramCost::Function &F : Functions)
    for (double PerRun : F.Code->Lines)
      F.Sum[Term::Cache] += Cache.misses(PerRun * F.Weight);
}

static double dataMisses(const FunctionCost &Code, const SourceRuns &Source) {
  double Misses = Source.Functions.lookup(Code.Source).DataMisses;
  for (const InlinedPart &Part : Code.Inlined)
    Misses += Part.Runs * Source.Functions.lookup(Part.Source).DataMisses;
  return Misses;
}

/// Prices as many calls as the profile timed at their measured mean, and the
/// rest by the table. The rest are calls that the optimiser made, such as a
/// memset for a loop, and may be of quite another length.
static double ticksOf(const std::string &Callee, double Calls,
                      const CallTimes &Measured, const CostWeights &Weights) {
  double Ticks = 0;
  if (auto It = Measured.find(Callee); It != Measured.end()) {
    double Timed = std::min(Calls, It->second.Calls);
    Ticks = It->second.Ticks * Timed / std::max(It->second.Calls, 1.0);
    Calls -= Timed;
  }
  auto It = Weights.Calls.find(Callee);
  return Ticks +
         Calls * (It == Weights.Calls.end() ? Weights.OtherCalls : It->second);
}

ProgramCost layline::costOfProgram(ArrayRef<UnitCost> Units,
                                   const SourceRuns &Source,
                                   const StringSet<> &Exports,
                                   const CostWeights &Weights) {
  ProgramCost Result;
  // As a linker does, keep the first of the copies of an inline function.
  StringSet<> Seen;
  for (auto [Unit, Functions] : enumerate(Units))
    for (const FunctionCost &Code : Functions)
      if (!Code.IsWeak || Seen.insert(Code.Symbol).second)
        Result.Functions.push_back({&Code, Unit, 0, {}});
  findRuns(Result.Functions, Source);
  conserveWork(Result.Functions, Source);
  addOwnCosts(Result.Functions);
  addCacheMisses(Result.Functions);

  for (const ProgramCost::Function &F : Result.Functions)
    for (const auto &[Callee, PerRun] : F.Code->Calls)
      if (!Exports.contains(Callee) && PerRun * F.Weight > 0)
        Result.Externals[Callee].Time.Calls += PerRun * F.Weight;
  for (auto &[Callee, Own] : Result.Externals) {
    Own.IsMeasured = Source.Measured.contains(Callee);
    Own.Time.Ticks = ticksOf(Callee, Own.Time.Calls, Source.Measured, Weights);
  }

  for (ProgramCost::Function &F : Result.Functions) {
    F.Sum[Term::Data] = F.Weight * dataMisses(*F.Code, Source);
    for (const auto &[Callee, PerRun] : F.Code->Calls)
      if (auto It = Result.Externals.find(Callee); It != Result.Externals.end())
        F.Sum[Term::External] +=
            PerRun * F.Weight * It->second.Time.Ticks / It->second.Time.Calls;
    Result.Sum.add(F.Sum);
    Result.Bytes += F.Code->Bytes;
  }
  auto Rank = [&](const ProgramCost::Function &F) {
    return std::tuple(-Weights.timeOf(F.Sum), F.Unit, F.Code);
  };
  sort(Result.Functions,
       [&](const auto &A, const auto &B) { return Rank(A) < Rank(B); });
  return Result;
}
