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

using namespace llvm;
using namespace layline;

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

/// By function, and the position of a block.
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
  Add(nullptr, Scopes.sourceOf(F.getSubprogram()), 0, Calls);
  for (const BasicBlock &BB : F)
    for (const Instruction &I : make_filter_range(BB, staysInPlace))
      if (auto Scope = Scopes.entryAt(I.getDebugLoc()))
        Add(I.getDebugLoc().getInlinedAt(), Scope->Id, Scope->Block,
            Flow.runs(BB));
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
    SourceId Id = sourceIdOf(F);
    BlockCounts Counts;
    for (unsigned Number : seq<unsigned>(F.size())) {
      auto It = Sums.find({Id, Number});
      Counts.Runs.push_back(It == Sums.end() ? std::nullopt
                                             : std::optional(It->second));
    }
    if (any_of(Counts.Runs, [](auto Runs) { return Runs.has_value(); }))
      Result.Functions[&F] = std::move(Counts);
  }
  return Result;
}
