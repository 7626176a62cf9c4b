//===- HeatGraph.cpp - A call graph that keeps its heat -------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "HeatGraph.h"
#include "InlineTrade.h"
#include "layline/Estimate/Frequency/CallHeat.h"
#include "layline/Estimate/Frequency/Frequencies.h"
#include "layline/Support/CodeSize.h"
#include "layline/Transforms/EarlyExit.h"
#include "layline/Transforms/FirstByte.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;
using namespace layline;

CallBase *CallSite::call() const { return cast_or_null<CallBase>(Handle); }

Function *CallSite::callee() const {
  Function *Callee = Handle ? call()->getCalledFunction() : nullptr;
  return Callee && !Callee->isDeclaration() ? Callee : nullptr;
}

HeatGraph::HeatGraph(Module &M, FunctionAnalysisManager &FAM,
                     Frequencies &Estimate)
    : M(M), FAM(FAM) {
  for (Function &F : M)
    if (!F.isDeclaration()) {
      Nodes[&F].FirstSize = codeSize(F);
      Nodes[&F].IsLeaf = none_of(instructions(F), isRealCall);
    }
  auto IsSite = [&](CallBase &Call) {
    const Function *Callee = Call.getCalledFunction();
    // Inlining may turn an indirect call into a direct one.
    return !Callee || !Callee->isDeclaration() ||
           shouldCompareFirstByte(Call, FAM);
  };
  for (auto [Call, Heat] : estimateCallHeat(M, Estimate, IsSite))
    addSite(*Call, Heat);
  // Calls from out of sight count as one more that is like the others.
  for (auto &[F, Node] : Nodes)
    if (!Node.Incoming.empty() &&
        (!F->hasLocalLinkage() || F->hasAddressTaken()))
      Node.Heat += Node.Heat / Node.Incoming.size();
  for (const Function *F : findRecursive(M))
    Nodes.at(F).IsRecursive = true;
  for (Function &F : M)
    if (!F.isDeclaration() && !Nodes[&F].Inside.empty())
      findLastCallsInLoops(F);
  copyEarlyExits(Estimate);
}

HeatGraph::~HeatGraph() {
  for (FunctionNode &Node : make_second_range(Nodes))
    if (Node.Exit)
      erase(*Node.Exit);
}

CallSite &HeatGraph::addSite(CallBase &Call, double Heat) {
  CallSite &Site =
      Sites.emplace_back(CallSite{&Call, Heat, unsigned(Sites.size())});
  Site.IsComparison = shouldCompareFirstByte(Call, FAM);
  Nodes.at(Call.getCaller()).Inside.push_back(&Site);
  if (Function *Callee = Site.callee()) {
    Nodes.at(Callee).Incoming.push_back(&Site);
    Nodes.at(Callee).Heat += Heat;
  }
  return Site;
}

void HeatGraph::findLastCallsInLoops(Function &F) {
  if (hasSingleElement(F))
    return;
  const LoopInfo &Loops = FAM.getResult<LoopAnalysis>(F);
  SmallDenseMap<const Loop *, unsigned, 8> Calls;
  for (const BasicBlock &BB : F)
    if (const Loop *L = Loops.getLoopFor(&BB); L && L->isInnermost())
      Calls[L] += count_if(BB, isRealCall);
  for (CallSite *Site : Nodes[&F].Inside)
    Site->IsLastInLoop =
        Calls.lookup(Loops.getLoopFor(Site->call()->getParent())) == 1 &&
        Site->callee() && Nodes[Site->callee()].IsLeaf;
}

void HeatGraph::copyEarlyExits(Frequencies &Estimate) {
  auto Likelihood = [&](const BasicBlock &BB, unsigned Successor) {
    return Estimate.probability(BB, Successor);
  };
  std::vector<std::pair<Function *, EarlyExit>> Exits;
  for (Function &F : M)
    if (!F.isDeclaration() && Nodes[&F].Heat > 0)
      if (EarlyExit Exit = findEarlyExit(F, Likelihood); !Exit.Blocks.empty())
        Exits.emplace_back(&F, std::move(Exit));
  for (auto &[F, Exit] : Exits) {
    // A recursion ends, so a run makes less than one such call on average. If
    // it seems to make more, the exit is likelier than it was guessed to be.
    FunctionNode &Node = Nodes[F];
    double OwnCalls = 0;
    for (const CallSite *Site : Node.Inside)
      OwnCalls += Site->callee() == F ? Estimate.runs(*Site->call()) : 0;
    Node.ExitProbability = 1 - (1 - Exit.Probability) / std::max(OwnCalls, 1.0);
    Node.Exit = copyEarlyExit(*F, Exit);
  }
}

std::optional<SmallVector<CallSite *>>
HeatGraph::inlineAt(CallSite &Site, Function &Body, unsigned Cost) {
  CallBase &Call = *Site.call();
  Function &Caller = *Call.getCaller(), &Callee = *Site.callee();
  FunctionNode &From = Nodes.at(&Callee);
  bool IsWhole = &Body == &Callee;
  uint64_t Frame = Site.FrameAround + frameSize(Body);

  // This tells the original of each copied call. Unlike metadata, an attribute
  // stays on a call that becomes an invoke.
  constexpr StringLiteral Origin = "layline-site";
  SmallVector<CallSite *> Originals;
  if (IsWhole)
    copy_if(From.Inside, std::back_inserter(Originals),
            [](const CallSite *Each) { return Each->call(); });
  for (auto [Index, Each] : enumerate(Originals))
    Each->call()->addFnAttr(
        Attribute::get(M.getContext(), Origin, utostr(Index)));

  auto Assumptions = [&](Function &F) -> AssumptionCache & {
    return FAM.getResult<AssumptionAnalysis>(F);
  };
  InlineFunctionInfo Info(Assumptions);
  Call.setCalledFunction(&Body);
  InlineResult Result = InlineFunction(Call, Info, /*MergeAttributes=*/true,
                                       &FAM.getResult<AAManager>(Body));
  for (CallSite *Each : Originals)
    Each->call()->removeFnAttr(Origin);
  if (!Result.isSuccess()) {
    Call.setCalledFunction(&Callee);
    return std::nullopt;
  }
  grow(Caller, Cost);

  double Share = Site.Heat / std::max(From.Heat, Site.Heat);
  From.Heat -= Site.Heat * (IsWhole ? 1 : From.ExitProbability);
  SmallVector<CallSite *> Exposed;
  for (CallBase *Copy : Info.InlinedCallSites)
    if (unsigned Index = 0;
        to_integer(Copy->getFnAttr(Origin).getValueAsString(), Index)) {
      Copy->removeFnAttr(Origin);
      Exposed.push_back(&addSite(*Copy, Originals[Index]->Heat * Share));
      Exposed.back()->FrameAround = Frame;
    }
  for (CallSite *Each : Originals) {
    if (Function *Target = Each->callee())
      Nodes.at(Target).Heat -= Each->Heat * Share;
    Each->Heat *= 1 - Share;
  }
  return Exposed;
}

void HeatGraph::compareFirstByteAt(CallSite &Site, unsigned Cost) {
  compareFirstByte(*Site.call());
  grow(*Site.call()->getCaller(), Cost);
  Site.Handle = nullptr;
}

void HeatGraph::grow(Function &F, unsigned Cost) {
  FAM.invalidate(F, PreservedAnalyses::none());
  Nodes.at(&F).Growth += Cost;
  ++Nodes.at(&F).Inlined;
}

void HeatGraph::erase(Function &F) {
  FAM.clear(F, F.getName());
  F.eraseFromParent();
}

bool HeatGraph::deleteIfUnused(Function &F) {
  Function *Exit = Nodes.at(&F).Exit;
  F.removeDeadConstantUsers();
  if (!F.isDiscardableIfUnused() || !F.hasNUses(Exit ? 1 : 0))
    return false;
  SmallVector<Function *, 1> Dead = {&F};
  if (F.hasComdat())
    filterDeadComdatFunctions(Dead);
  if (Dead.empty())
    return false;
  Nodes.erase(&F);
  if (Exit)
    erase(*Exit);
  erase(F);
  return true;
}
