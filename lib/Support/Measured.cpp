//===- Measured.cpp - What a list has measured ----------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Support/Measured.h"
#include "layline/Support/BranchKeys.h"
#include "layline/Support/Eligibility.h"
#include "layline/Support/Names.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ProfDataUtils.h"

using namespace llvm;
using namespace layline;

static constexpr StringLiteral HeatAttribute = "layline-heat", Idle = "idle";

std::optional<MeasuredHeat> layline::measuredHeat(const Function &F) {
  if (!F.hasFnAttribute(HeatAttribute))
    return std::nullopt;
  if (isIdle(F))
    return MeasuredHeat();
  return MeasuredHeat::parse(
      F.getFnAttribute(HeatAttribute).getValueAsString());
}

void layline::markIdle(Function &F) {
  if (!F.hasFnAttribute(HeatAttribute))
    F.addFnAttr(HeatAttribute, Idle);
}

bool layline::isIdle(const Function &F) {
  return !F.hasFnAttribute(Attribute::Hot) &&
         F.getFnAttribute(HeatAttribute).getValueAsString() == Idle;
}

static void setWeights(Instruction &Branch, const SuccessorShares &Listed) {
  constexpr double Resolution = 10000;
  StringMap<double> ByLabel;
  ByLabel.insert(Listed.Shares.begin(), Listed.Shares.end());
  SmallVector<std::optional<double>, 2> Shares;
  double Rest = 1, Others = 0;
  for (unsigned I = 0; I < Branch.getNumSuccessors(); ++I)
    if (auto It = ByLabel.find(successorLabel(Branch, I));
        It != ByLabel.end()) {
      Shares.emplace_back(It->second);
      Rest -= It->second;
    } else {
      Shares.emplace_back();
      ++Others;
    }
  // The shares are rounded, and may leave nothing.
  constexpr double LeastRest = 0.005;
  Rest = Branch.getNumSuccessors() > 2 ? std::max(Rest, LeastRest) : Rest;
  SmallVector<uint32_t, 2> Weights;
  for (std::optional<double> Share : Shares)
    Weights.push_back(
        std::max(Resolution * (Share ? *Share : Rest / Others), 1.0));
  setBranchWeights(Branch, Weights, /*IsExpected=*/false);
}

static void applyTo(Function &F, ArrayRef<ListEntry> Entries,
                    function_ref<void(const ListEntry &)> Fits) {
  DenseMap<StringRef, const ListEntry *> Branches;
  // The last line counts, and so goes first.
  for (const ListEntry &Entry : reverse(Entries)) {
    if (Entry.Kind == ListEntry::Branch) {
      Branches.try_emplace(Entry.Key, &Entry);
      continue;
    }
    Fits(Entry);
    if (Entry.Kind == ListEntry::Skip) {
      if (!F.hasFnAttribute(SkipAttribute))
        F.addFnAttr(SkipAttribute, Entry.Value);
    } else if (!F.hasFnAttribute(Attribute::Cold) &&
               (!F.hasFnAttribute(HeatAttribute) || isIdle(F))) {
      F.addFnAttr(HeatAttribute, Entry.Value);
      F.addFnAttr(Attribute::Hot);
    }
  }
  if (Branches.empty())
    return;
  for (const KeyedBranch &Each : keyBranches(F))
    if (const ListEntry *Entry = Branches.lookup_or(
            Each.LongKey, Branches.lookup(Each.shortKey()))) {
      Fits(*Entry);
      if (auto Shares = SuccessorShares::parse(Entry->Value))
        setWeights(*Each.Branch, *Shares);
    }
}

void layline::applyEntries(const List &L, Module &M,
                           function_ref<void(const ListEntry &)> Fits) {
  if (L.Entries.empty())
    return;
  for (Function &F : make_filter_range(M, mayEstimate))
    if (auto It = L.Entries.find(plainName(F.getName())); It != L.Entries.end())
      applyTo(F, It->second, Fits);
}
