//===- Frequencies.cpp - How often code runs ------------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Estimate/Frequency/Frequencies.h"
#include "layline/Estimate/Features/FunctionFacts.h"
#include "layline/Support/Probability.h"
#include "llvm/Analysis/BlockFrequencyInfo.h"
#include "llvm/Analysis/BranchProbabilityInfo.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace layline;

static EstimatorKind noEstimator(const Function &) {
  return EstimatorKind::LLVM;
}

Frequencies::Frequencies(Module &M) : Frequencies(M, noEstimator) {}

static SmallVector<BranchProbability, 2> toEdges(const Prediction &P) {
  SmallVector<BranchProbability, 2> Edges;
  for (double Share : P.Probabilities)
    Edges.push_back(
        BranchProbability::getRaw(Share * BranchProbability::getDenominator()));
  BranchProbability::normalizeProbabilities(Edges.begin(), Edges.end());
  return Edges;
}

std::vector<Frequencies::BlockRuns> Frequencies::computeBlocks(Function &F) {
  FunctionFacts Facts(F);
  const LoopInfo &Loops = Facts.Loops;
  BranchProbabilityInfo BPI(F, Loops, /*TLI=*/nullptr, &Facts.Dominators,
                            &Facts.PostDominators);
  Branches.predict(F, Facts, KindOf(F), /*WithSelects=*/false,
                   [&](Instruction &I, const Prediction &P) {
                     BPI.setEdgeProbability(I.getParent(), toEdges(P));
                   });

  BlockFrequencyInfo BFI(F, BPI, Loops);
  double Entry = BFI.getEntryFreq().getFrequency();
  std::vector<BlockRuns> Result(F.getMaxBlockNumber());
  for (const BasicBlock &BB : F) {
    BlockFrequency Own = BFI.getBlockFreq(&BB);
    Result[BB.getNumber()].Runs = Own.getFrequency() / Entry;
    for (auto [Index, To] : enumerate(successors(&BB))) {
      BranchProbability Edge = BPI.getEdgeProbability(&BB, Index);
      Result[BB.getNumber()].Probabilities.push_back(toDouble(Edge));
      if (Loops.isLoopHeader(To) && !Loops.getLoopFor(To)->contains(&BB))
        Result[To->getNumber()].Entries += (Own * Edge).getFrequency() / Entry;
    }
  }
  return Result;
}

const Frequencies::BlockRuns &Frequencies::ofBlock(const BasicBlock &BB) {
  std::vector<BlockRuns> &Own = Blocks[BB.getParent()];
  // LLVM's dominator trees want a function that is not const.
  if (Own.empty())
    Own = computeBlocks(const_cast<Function &>(*BB.getParent()));
  return Own[BB.getNumber()];
}

double Frequencies::runs(const BasicBlock &BB) { return ofBlock(BB).Runs; }

double Frequencies::runs(const Instruction &I) { return runs(*I.getParent()); }

double Frequencies::entries(const Loop &L) {
  return ofBlock(*L.getHeader()).Entries;
}

double Frequencies::probability(const BasicBlock &BB, unsigned Successor) {
  return ofBlock(BB).Probabilities[Successor];
}

CalleeMap Frequencies::callees(Function &F) {
  return calleesOf(F, [&](const BasicBlock &BB) { return runs(BB); });
}

static SmallPtrSet<const Value *, 4> constructorsOf(const Module &M) {
  SmallPtrSet<const Value *, 4> Constructors;
  const GlobalVariable *List = M.getNamedGlobal("llvm.global_ctors");
  if (List && List->hasInitializer())
    for (const Value *Entry : List->getInitializer()->operand_values())
      if (const auto *Fields = dyn_cast<ConstantStruct>(Entry))
        Constructors.insert(Fields->getOperand(1));
  return Constructors;
}

void Frequencies::computeFunctions() {
  MapVector<GlobalValue *, size_t> Indices;
  for (Function &F : M)
    if (!F.isDeclarationForLinker())
      Indices.try_emplace(&F, Indices.size());

  SmallPtrSet<const Value *, 4> Constructors = constructorsOf(M);
  std::vector<CallList> Graph;
  std::vector<double> Runs, AtStartUp;
  for (GlobalValue *Each : Indices.keys()) {
    auto &F = cast<Function>(*Each);
    AtStartUp.push_back(Constructors.contains(&F));
    Runs.push_back(!Constructors.contains(&F) &&
                   (!F.hasLocalLinkage() || F.hasAddressTaken()));
    CallList &Edges = Graph.emplace_back();
    for (auto [Callee, Calls] : callees(F))
      if (Indices.contains(Callee))
        Edges.emplace_back(Indices[Callee], Calls);
  }
  propagateCalls(Graph, Runs);
  propagateCalls(Graph, AtStartUp);
  for (auto [F, Index] : Indices)
    Functions[cast<Function>(F)] = {Runs[Index], AtStartUp[Index]};
}

Frequencies::FunctionRuns Frequencies::ofFunction(const Function &F) {
  if (Functions.empty())
    computeFunctions();
  return Functions.lookup(&F);
}

double Frequencies::runs(const Function &F) {
  auto Count = F.getEntryCount();
  return Count ? Count->getCount() : ofFunction(F).Runs;
}

double Frequencies::runsAtStartUp(const Function &F) {
  return ofFunction(F).AtStartUp;
}
