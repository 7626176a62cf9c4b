//===- Guesses.cpp - Guesses against a profile ----------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Tuning/Cost/Guesses.h"
#include "FrequencyScopes.h"
#include "layline/Estimate/Branches/Estimator.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/IR/ProfDataUtils.h"
#include "llvm/Support/FormatVariadic.h"
#include <cmath>

using namespace llvm;
using namespace layline;

void layline::setCountedWeights(Module &M, const SourceUnit &Unit) {
  for (const SourceFunction &Own : Unit.Functions) {
    if (Own.Branches.empty())
      continue;
    auto Blocks = to_vector(make_pointer_range(*M.getFunction(Own.Symbol)));
    for (const CountedBranch &Branch : Own.Branches)
      setFittedBranchWeights(
          *Blocks[Branch.Block]->getTerminator(),
          map_to_vector(Branch.Successors,
                        [](auto &To) { return uint64_t(To.Runs) + 1; }),
          /*IsExpected=*/false);
  }
}

/// Calls \p Use with each branch that has weights and a scope, and its origin.
template <typename ModuleT, typename UseT>
static void forEachWeighted(ModuleT &M, UseT Use) {
  for (auto &F : M) {
    ScopeReader Scopes(F);
    for (auto &BB : F)
      if (auto &Branch = *BB.getTerminator();
          !isa<CallBase>(Branch) && hasValidBranchWeightMD(Branch))
        if (auto Scope = Scopes.entryAt(Branch.getDebugLoc()))
          Use(Branch, originOf(Scope->Id, Scope->Block));
  }
}

using Shares = SmallMapVector<const BasicBlock *, double, 2>;

static Shares sharesOf(const Instruction &Branch) {
  SmallVector<uint32_t, 2> Weights;
  extractBranchWeights(Branch, Weights);
  double Sum = std::max(sum_of(Weights, 0.0), 1.0);
  Shares Result;
  for (auto [To, Weight] : zip(successors(&Branch), Weights))
    Result[To] += Weight / Sum;
  return Result;
}

/// The plugin has left the user's option on each function.
static EstimatorKind chosenEstimator(const Function &F) {
  return StringSwitch<EstimatorKind>(
             F.getFnAttribute("layline-estimator").getValueAsString())
      .Case("llvm", EstimatorKind::LLVM)
      .Case("uniform", EstimatorKind::Uniform)
      .Case("wu-larus", EstimatorKind::WuLarus)
      .Default(EstimatorKind::Learned);
}

std::vector<JudgedCopy> layline::judgeGuesses(Module &M) {
  MapVector<Instruction *, std::pair<uint64_t, Shares>> Counted;
  forEachWeighted(M, [&](Instruction &Branch, uint64_t Origin) {
    if (hasBranchWeightOrigin(Branch))
      return;
    Counted[&Branch] = {Origin, sharesOf(Branch)};
    Branch.setMetadata(LLVMContext::MD_prof, nullptr);
  });
  std::vector<JudgedCopy> Result;
  estimateModule(M, chosenEstimator, [&](Instruction &I, const Prediction &P) {
    auto *It = Counted.find(&I);
    if (It == Counted.end())
      return;
    auto &[Origin, Actual] = It->second;
    Shares Guessed = sharesOf(I);
    auto [Hottest, Share] = *max_element(Actual, less_second());
    const BasicBlock *Likeliest = max_element(Guessed, less_second())->first;
    // An even guess falls through to either side.
    bool IsEven = Guessed.size() == 2 && Guessed[Hottest] == 0.5;
    double Loss = IsEven ? Share - 0.5 : Share - Actual[Likeliest];
    Result.push_back({Origin, Guessed[Hottest], Loss, P.Reason});
  });
  return Result;
}

DenseSet<uint64_t> layline::findWeighted(const Module &M) {
  DenseSet<uint64_t> Origins;
  forEachWeighted(
      M, [&](const Instruction &, uint64_t Origin) { Origins.insert(Origin); });
  return Origins;
}

/// No programmer would write a probability that starts so.
static constexpr double FirstMarker = 0.123456, MarkerStep = 1e-12,
                        NumMarkers = 1e6;

std::string layline::markerFor(size_t Index) {
  return formatv("{0:F12}", FirstMarker + Index * MarkerStep);
}

std::vector<MarkedBranch> layline::findMarked(Module &M) {
  using namespace PatternMatch;
  std::vector<MarkedBranch> Result;
  for (Function &F : M) {
    F.renumberBlocks();
    for (BasicBlock &BB : F) {
      Instruction &Branch = *BB.getTerminator();
      const APFloat *Probability = nullptr;
      auto Hint = m_Intrinsic<Intrinsic::expect_with_probability>(
          m_Value(), m_Value(), m_APFloat(Probability));
      if (!isa<BranchInst, SwitchInst>(Branch) ||
          !match(Branch.getOperand(0),
                 m_CombineOr(Hint,
                             m_SpecificICmp(CmpInst::ICMP_NE, Hint, m_Zero()))))
        continue;
      double Index = std::round((Probability->convertToDouble() - FirstMarker) /
                                MarkerStep);
      if (Index >= 0 && Index < NumMarkers)
        Result.push_back(
            {size_t(Index), originOf(sourceIdOf(F), BB.getNumber()),
             map_to_vector<2>(successors(&BB),
                              [](BasicBlock *To) { return To->getNumber(); })});
    }
  }
  return Result;
}
