//===- Comparison.cpp - Stock clang against Layline -----------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Tuning/Cost/Comparison.h"
#include "layline/Estimate/Branches/Prediction.h"
#include "llvm/IR/GlobalValue.h"

using namespace llvm;
using namespace layline;

static Figures figuresOf(const FunctionCost &Code) {
  return {Code.Jumps, Code.CallsMade, Code.Own[Term::Instructions], Code.Bytes};
}

static void add(Figures &Sum, const Figures &Part, double Times) {
  Sum.Jumps += Part.Jumps * Times;
  Sum.Calls += Part.Calls * Times;
  Sum.Instructions += Part.Instructions * Times;
}

static Figures totalOf(const ProgramCost &Build) {
  Figures Sum = {.Instructions = Build.Sum[Term::Instructions],
                 .Bytes = Build.Bytes};
  for (const ProgramCost::Function &F : Build.Functions) {
    // The term counts the return too.
    double OnShortest = std::max(F.Code->Shortest[Term::Jumps] - 1, 0.0);
    Sum.Jumps += F.Code->Jumps * F.Weight - OnShortest * F.Spared;
    Sum.Calls += F.Code->CallsMade * F.Weight;
  }
  return Sum;
}

/// Returns what one run of each function's own code does in \p Build, as a mean
/// over its copies. Calls are left out.
static DenseMap<SourceId, Figures> ownFigures(const ProgramCost &Build) {
  DenseMap<SourceId, std::pair<Figures, double>> Sums;
  auto Add = [&](SourceId Id, const Figures &Part, double Runs) {
    add(Sums[Id].first, Part, 1);
    Sums[Id].second += Runs;
  };
  for (const ProgramCost::Function &F : Build.Functions) {
    Figures Rest = {F.Code->Jumps, 0, F.Code->Own[Term::Instructions]};
    for (const InlinedPart &Part : F.Code->Inlined) {
      Figures Own = {Part.Jumps, 0, Part.Instructions};
      Add(Part.Source, Own, Part.Runs);
      add(Rest, Own, -1);
    }
    Add(F.Code->Source, Rest, 1);
  }
  DenseMap<SourceId, Figures> Means;
  for (const auto &[Id, Sum] : Sums)
    if (Sum.second > 0)
      add(Means[Id], Sum.first, 1 / Sum.second);
  return Means;
}

/// Returns what stock clang's code takes for the work of \p Ours. Else a
/// function would be charged for the jumps of the callees that Layline has
/// inlined.
static Figures likeForLike(const FunctionCost *Stock, const FunctionCost &Ours,
                           const DenseMap<SourceId, Figures> &Means) {
  Figures Sum = Stock ? figuresOf(*Stock) : Means.lookup(Ours.Source);
  for (const InlinedPart &Part : Ours.Inlined) {
    add(Sum, Means.lookup(Part.Source), Part.Runs);
    // An early exit has no counterpart of its own, and so counts on both sides.
    if (Part.EarlyReturns > 0)
      add(Sum, {Part.Jumps, 0, Part.Instructions},
          Part.EarlyReturns / (Part.EarlyReturns + Part.Runs));
  }
  if (Stock)
    for (const InlinedPart &Part : Stock->Inlined)
      add(Sum, Means.lookup(Part.Source), -Part.Runs);
  Sum.Jumps = std::max(Sum.Jumps, 0.0);
  Sum.Instructions = std::max(Sum.Instructions, 0.0);
  return Sum;
}

Report layline::compareBuilds(const ProgramCost &Stock, const ProgramCost &Ours,
                              std::vector<Record> Remarks, bool IsProfiled) {
  Report Result = {
      .Functions = {}, .Before = totalOf(Stock), .After = totalOf(Ours)};
  // Of the copies of an inline function, each build has kept one.
  auto Key = [](const ProgramCost::Function &F) {
    return std::pair(F.Code->IsWeak ? 0 : F.Unit + 1,
                     StringRef(F.Code->Symbol));
  };
  DenseMap<std::pair<size_t, StringRef>, const FunctionCost *> StockCode;
  for (const ProgramCost::Function &F : Stock.Functions)
    StockCode[Key(F)] = F.Code;
  std::map<std::pair<size_t, std::string>, FunctionRecord *> Records;
  for (auto [Unit, Own] : enumerate(Remarks)) {
    Result.Budget += Own.Budget;
    for (FunctionRecord &F : Own.Functions)
      // A cost has come through JSON.
      Records[{Unit, json::isUTF8(F.Symbol) ? F.Symbol
                                            : json::fixUTF8(F.Symbol)}] = &F;
  }

  DenseMap<SourceId, Figures> Means = ownFigures(Stock);
  for (const ProgramCost::Function &F : Ours.Functions) {
    auto It = Records.find(
        {F.Unit, GlobalValue::dropLLVMManglingEscape(F.Code->Symbol).str()});
    if (It == Records.end())
      continue;
    FunctionRecord &Own = Result.Functions.emplace_back(std::move(*It->second));
    const FunctionCost *Old = StockCode.lookup(Key(F));
    Own.Before = likeForLike(Old, *F.Code, Means);
    Own.After = figuresOf(*F.Code);
    if (Old)
      Own.OldBlocks = Old->Blocks;
    Own.NewBlocks = F.Code->Blocks;
    Own.Weight = IsProfiled ? F.Weight : 1;
    for (const Guess &G : Own.Guesses)
      Result.Reasons.try_emplace(G.Reason, meaningOf(G.Reason));
  }
  rankFunctions(Result.Functions);
  return Result;
}
