//===- Source.cpp - How often the source runs -----------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Tuning/Cost/Source.h"
#include "FrequencyScopes.h"
#include "layline/Estimate/Frequency/Frequencies.h"
#include "layline/Support/Eligibility.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/xxhash.h"
#include "llvm/Transforms/Scalar/LowerExpectIntrinsic.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;
using namespace layline;

/// The misprediction rate without a profile: the mean of the training programs.
static constexpr double UsualMissRate = 0.02;

static SourceId idOf(const GlobalValue &G) {
  StringRef File = G.getParent()->getSourceFileName();
  return xxh3_64bits(G.getName()) ^
         (G.hasLocalLinkage() ? xxh3_64bits(File) * 3 : 0);
}

void layline::collectExports(const Module &M, StringSet<> &Exports) {
  for (const GlobalValue &G : M.global_values())
    if (!G.hasLocalLinkage() && !G.isDeclarationForLinker())
      Exports.insert(GlobalValue::dropLLVMManglingEscape(G.getName()));
}

/// Puts \p F into SSA form, which the estimator needs, without changing its
/// CFG.
static void prepareForEstimate(Function &F) {
  for (auto Kind : {Attribute::OptimizeNone, Attribute::OptimizeForSize,
                    Attribute::MinSize})
    F.removeFnAttr(Kind);
  FunctionAnalysisManager Unused;
  LowerExpectIntrinsicPass().run(F, Unused);
  SmallVector<AllocaInst *, 16> Variables;
  for (Instruction &I : F.getEntryBlock())
    if (auto *Variable = dyn_cast<AllocaInst>(&I);
        Variable && isAllocaPromotable(Variable))
      Variables.push_back(Variable);
  DominatorTree Dominators(F);
  PromoteMemToReg(Variables, Dominators);
}

/// Prepares a copy, since changing \p M would change the code that is costed.
static std::unique_ptr<Module> preparedCopy(const Module &M,
                                            ValueToValueMapTy &Map) {
  std::unique_ptr<Module> Copy = CloneModule(M, Map);
  for (Function &F : *Copy)
    if (!F.isDeclaration())
      prepareForEstimate(F);
  return Copy;
}

static EstimatorKind learnedEstimator(const Function &F) {
  return mayEstimate(F) ? EstimatorKind::Learned : EstimatorKind::LLVM;
}

static SourceFunction describe(Function &F, ArrayRef<double> BlockRuns) {
  SourceFunction Result;
  Result.Id = idOf(F);
  Result.IsExported = !F.isDiscardableIfUnused();
  Result.HasAddressTaken = F.hasAddressTaken();
  if (auto Count = F.getEntryCount())
    Result.Runs = Count->getCount();
  F.renumberBlocks();
  auto Runs = [&](const BasicBlock &BB) { return BlockRuns[BB.getNumber()]; };
  for (auto [Callee, Calls] : calleesOf(F, Runs))
    Result.Callees.emplace_back(idOf(*Callee), Calls);
  return Result;
}

Expected<SourceUnit> layline::attachFrequencies(Module &M,
                                                const Profile *Counts) {
  SourceUnit Result;
  ValueToValueMapTy Map;
  std::unique_ptr<Module> Copy;
  std::optional<Frequencies> Estimate;
  std::vector<FunctionFrequencies> Functions;
  for (Function &F : M) {
    if (F.isDeclaration())
      continue;
    BlockCounts Counted;
    if (Counts)
      if (Error E = Counts->blockCounts(F, Result.Measured).moveInto(Counted))
        return E;
    double Runs = Counted.Runs.empty() ? 0 : Counted.Runs.front();
    FunctionFrequencies &Blocks =
        Functions.emplace_back(FunctionFrequencies{&F, idOf(F), {}, {}});
    // An inline function can count nothing because a library's copy ran.
    bool IsInline = F.hasLinkOnceLinkage() || F.hasAvailableExternallyLinkage();
    if (Runs == 0 && (Counted.Runs.empty() || IsInline)) {
      if (!Estimate) {
        Copy = preparedCopy(M, Map);
        Estimate.emplace(*Copy, learnedEstimator);
      }
      for (const BasicBlock &BB : F)
        Blocks.Frequencies.push_back(
            Estimate->runs(*cast<BasicBlock>(Map[&BB])));
      Blocks.MissRates.assign(Blocks.Frequencies.size(), UsualMissRate);
    } else {
      for (auto [Count, Missed] : zip(Counted.Runs, Counted.Mispredictions)) {
        Blocks.Frequencies.push_back(Count / std::max(Runs, 1.0));
        Blocks.MissRates.push_back(Missed / std::max<double>(Count, 1));
      }
    }

    SourceFunction &Own =
        Result.Functions.emplace_back(describe(F, Blocks.Frequencies));
    if (Counts)
      Own.Runs = Runs;
    Own.DataMisses = Counted.DataMisses / std::max(Runs, 1.0);
  }
  // Other files call a C++ constructor by an alias.
  for (const GlobalAlias &Alias : M.aliases())
    if (const GlobalObject *Target = Alias.getAliaseeObject()) {
      SourceFunction &Own = Result.Functions.emplace_back();
      Own.Id = idOf(Alias);
      Own.Callees = {{idOf(*Target), 1}};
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
