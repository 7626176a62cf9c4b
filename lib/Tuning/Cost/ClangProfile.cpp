//===- ClangProfile.cpp - Counts from clang's profiles --------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Tuning/Cost/ClangProfile.h"
#include "CounterLayout.h"
#include "FlowCounts.h"
#include "FrequencyScopes.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ProfDataUtils.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace layline;

void layline::markBlocks(Module &M) {
  std::vector<FunctionFrequencies> Functions;
  // A block's number, counted from 1, stands in the place of its frequency.
  for (Function &F : M)
    if (!F.isDeclaration()) {
      auto Numbers = seq<size_t>(1, F.size() + 1);
      Functions.push_back({&F,
                           xxh3_64bits(F.getName()),
                           {Numbers.begin(), Numbers.end()},
                           std::vector<double>(F.size())});
    }
  addFrequencyScopes(M, Functions);
}

static FlowCounts flowOf(Function &F, uint64_t Calls, Profile::Kind Maker) {
  // The front end adds one to each count.
  double Added = Maker == Profile::Kind::FrontEnd;
  FlowCounts Flow(F);
  Flow.setRuns(F.getEntryBlock(), Calls);
  for (const BasicBlock &BB : F) {
    const Instruction &Branch = *BB.getTerminator();
    SmallVector<uint32_t, 2> Weights;
    if (extractBranchWeights(Branch, Weights) &&
        Weights.size() == Branch.getNumSuccessors() &&
        !hasBranchWeightOrigin(Branch))
      for (auto [Index, Weight] : enumerate(Weights))
        Flow.addToEdge(BB, Index, std::max(Weight - Added, 0.0));
  }
  Flow.complete();
  return Flow;
}

/// Returns true if \p I runs as often as the block that it came from.
static bool staysInPlace(const Instruction &I) {
  if (const auto *Branch = dyn_cast<BranchInst>(&I))
    return Branch->isConditional();
  return isa<StoreInst, SwitchInst, IndirectBrInst>(I) ||
         (isa<CallBase>(I) && !isa<IntrinsicInst>(I));
}

/// By the hash of a function's name, and the number of a block.
using SourceBlockRuns = DenseMap<std::pair<SourceId, unsigned>, double>;

/// Adds the runs of each copy of a block that \p F holds.
static void sampleBlocks(Function &F, uint64_t Calls, Profile::Kind Maker,
                         SourceBlockRuns &Sums) {
  FlowCounts Flow = flowOf(F, Calls, Maker);
  ScopeReader Scopes(F);
  DenseSet<std::tuple<const DILocation *, SourceId, unsigned>> Seen;
  auto Add = [&](const DILocation *CallSite, SourceId Id, unsigned Number,
                 double Runs) {
    if (Seen.insert({CallSite, Id, Number}).second)
      Sums[{Id, Number}] += Runs;
  };
  Add(nullptr, Scopes.source(), 1, Calls);
  for (const BasicBlock &BB : F)
    for (const Instruction &I : make_filter_range(BB, staysInPlace))
      if (const DILocation *Location = I.getDebugLoc())
        if (const auto *Scope = dyn_cast<DILexicalBlock>(
                Location->getScope()->getNonLexicalBlockFileScope())) {
          ScopeReader::Entry Marked = Scopes.entryAt(Scope->getLine());
          Add(Location->getInlinedAt(), Marked.Id, Marked.Frequency,
              Flow.runs(BB));
        }
}

UnitCounts layline::countsFromWeights(Module &Source, Module &Weighted,
                                      Profile::Kind Maker) {
  SourceBlockRuns Sums;
  for (Function &F : Weighted)
    if (auto Calls = F.getEntryCount(); Calls && !F.isDeclaration())
      sampleBlocks(F, Calls->getCount(), Maker, Sums);

  UnitCounts Result;
  for (Function &F : make_filter_range(Source, isCounted)) {
    const Function *Copy = Weighted.getFunction(F.getName());
    if (Copy && !Copy->isDeclaration() && !Copy->getEntryCount() &&
        !mayRunElsewhere(F))
      Result.Unmatched.push_back(F.getName().str());
    SourceId Id = xxh3_64bits(F.getName());
    BlockCounts Counts;
    for (unsigned Number : seq<unsigned>(1, F.size() + 1)) {
      auto It = Sums.find({Id, Number});
      Counts.Runs.push_back(It == Sums.end() ? std::nullopt
                                             : std::optional(It->second));
    }
    if (any_of(Counts.Runs, [](auto Runs) { return Runs.has_value(); }))
      Result.Functions[&F] = std::move(Counts);
  }
  return Result;
}
