//===- Source.cpp - How often the source runs -----------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Tuning/Cost/Source.h"
#include "FlowCounts.h"
#include "FrequencyScopes.h"
#include "SourceEstimate.h"
#include "layline/Support/BranchKeys.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace layline;

/// The misprediction rate without a profile: the mean of the training programs.
static constexpr double UsualMissRate = 0.02;

SourceId layline::sourceIdOf(const GlobalValue &G) {
  StringRef File = G.getParent()->getSourceFileName();
  return xxh3_64bits(G.getName()) ^
         (G.hasLocalLinkage() ? xxh3_64bits(File) * 3 : 0);
}

static SourceFunction describe(Function &F, ArrayRef<double> BlockRuns) {
  SourceFunction Result;
  Result.Id = sourceIdOf(F);
  Result.Symbol = F.getName();
  Result.IsExported = !F.isDiscardableIfUnused();
  Result.HasAddressTaken = F.hasAddressTaken();
  if (auto Count = F.getEntryCount())
    Result.Runs = Count->getCount();
  F.renumberBlocks();
  auto Runs = [&](const BasicBlock &BB) { return BlockRuns[BB.getNumber()]; };
  for (auto [Callee, Calls] : calleesOf(F, Runs))
    Result.Callees.emplace_back(sourceIdOf(*Callee), Calls);
  return Result;
}

static SourceLine lineOf(const Instruction &Branch) {
  const auto *Test = dyn_cast<Instruction>(Branch.getOperand(0));
  for (const Instruction *I : {Test, &Branch})
    if (const DILocation *At = I ? I->getDebugLoc().get() : nullptr)
      return {At->getFilename().str(), At->getLine(), At->getColumn()};
  return {};
}

static std::vector<CountedBranch>
countBranches(Function &F, const FlowCounts &Flow, SourceEstimate &Estimate) {
  std::vector<CountedBranch> Result;
  for (const KeyedBranch &Each : keyBranches(F)) {
    const BasicBlock &BB = *Each.Branch->getParent();
    SmallVector<double, 2> Edges = Flow.edges(BB);
    if (sum_of(Edges) == 0)
      continue;
    CountedBranch &Own = Result.emplace_back();
    Own.LongKey = Each.LongKey;
    Own.Block = BB.getNumber();
    Own.At = lineOf(*Each.Branch);
    // As with the counts, the first edge to a block stands for all.
    SmallDenseMap<const BasicBlock *, size_t, 4> First;
    for (auto [Index, To] : enumerate(successors(&BB))) {
      Own.Successors.push_back({successorLabel(*Each.Branch, Index),
                                Edges[Index], 0, To->getNumber()});
      Own.Successors[First.try_emplace(To, Index).first->second].Guess +=
          Estimate.probability(BB, Index);
    }
  }
  return Result;
}

/// Fills in \p Blocks, by \p Counted if it knows the function.
static SourceFunction weighBlocks(FunctionFrequencies &Blocks,
                                  const BlockCounts *Counted,
                                  SourceEstimate &Estimate) {
  Function &F = *Blocks.F;
  F.renumberBlocks();
  FlowCounts Flow(F);
  if (Counted) {
    for (auto [BB, Runs] : zip(F, Counted->Runs))
      if (Runs)
        Flow.setRuns(BB, *Runs);
    Flow.complete();
  }
  double Runs = Flow.runs(F.getEntryBlock());
  // An inline function can count nothing because a library's copy ran.
  bool IsInline = F.hasLinkOnceLinkage() || F.hasAvailableExternallyLinkage();
  bool IsCounted = Counted && (Runs > 0 || !IsInline);
  for (const BasicBlock &BB : F) {
    Blocks.Frequencies.push_back(IsCounted ? Flow.runs(BB) / std::max(Runs, 1.0)
                                           : Estimate.runs(BB));
    Blocks.MissRates.push_back(IsCounted && !Counted->Mispredictions.empty()
                                   ? Counted->Mispredictions[BB.getNumber()] /
                                         std::max(Flow.runs(BB), 1.0)
                                   : UsualMissRate);
  }
  SourceFunction Result = describe(F, Blocks.Frequencies);
  if (Counted) {
    Result.Runs = Runs;
    Result.DataMisses = Counted->DataMisses / std::max(Runs, 1.0);
    if (Runs > 0)
      Result.Branches = countBranches(F, Flow, Estimate);
  }
  return Result;
}

void layline::markBlocks(Module &M) {
  std::vector<FunctionFrequencies> Functions;
  for (Function &F : M)
    if (std::vector<double> Zeros(F.size()); !F.isDeclaration())
      Functions.push_back({&F, sourceIdOf(F), Zeros, Zeros});
  addFrequencyScopes(M, Functions);
}

SourceUnit layline::attachFrequencies(Module &M, const UnitCounts *Counts) {
  SourceUnit Result;
  SourceEstimate Estimate(M);
  std::vector<FunctionFrequencies> Functions;
  for (Function &F : M) {
    if (F.isDeclaration())
      continue;
    const BlockCounts *Counted = nullptr;
    if (Counts)
      if (auto It = Counts->Functions.find(&F); It != Counts->Functions.end())
        Counted = &It->second;
    Functions.push_back({&F, sourceIdOf(F), {}, {}});
    Result.Functions.push_back(
        weighBlocks(Functions.back(), Counted, Estimate));
    if (Counts && !Counted)
      Result.Functions.back().Runs = 0;
  }
  if (Counts)
    Result.Measured = Counts->Times;
  // Other files call a C++ constructor by an alias.
  for (const GlobalAlias &Alias : M.aliases())
    if (const GlobalObject *Target = Alias.getAliaseeObject()) {
      SourceFunction &Own = Result.Functions.emplace_back();
      Own.Id = sourceIdOf(Alias);
      Own.Callees = {{sourceIdOf(*Target), 1}};
    }
  addFrequencyScopes(M, Functions);
  return Result;
}

SourceRuns::SourceRuns(ArrayRef<SourceUnit> Units) {
  MapVector<SourceId, const SourceFunction *> Defined;
  DenseSet<SourceId> Called, Escaped;
  for (const SourceUnit &U : Units) {
    for (const SourceFunction &F : U.Functions) {
      Defined.insert({F.Id, &F});
      if (F.HasAddressTaken)
        Escaped.insert(F.Id);
      for (auto [Callee, Calls] : F.Callees)
        if (Callee != F.Id)
          Called.insert(Callee);
    }
    for (const auto &[Callee, Time] : U.Measured) {
      Measured[Callee].Calls += Time.Calls;
      Measured[Callee].Ticks += Time.Ticks;
    }
  }

  // Seed one run for each function that is called from outside or indirectly:
  // main, the interface of a library, and callbacks.
  std::vector<CallList> Graph;
  std::vector<double> Runs;
  for (auto [Id, F] : Defined) {
    Runs.push_back(Escaped.contains(Id) ||
                   (F->IsExported && !Called.contains(Id)));
    CallList &Callees = Graph.emplace_back();
    for (auto [Callee, Calls] : F->Callees)
      if (auto *It = Defined.find(Callee); It != Defined.end())
        Callees.emplace_back(It - Defined.begin(), Calls);
  }
  propagateCalls(Graph, Runs);

  for (auto [Pair, Estimate] : zip(Defined, Runs)) {
    double Own = Functions[Pair.first].Runs =
        Pair.second->Runs.value_or(Estimate);
    Functions[Pair.first].DataMisses = Pair.second->DataMisses;
    for (auto [Callee, Calls] : Pair.second->Callees)
      Functions[Callee].Calls += Own * Calls;
  }
}
