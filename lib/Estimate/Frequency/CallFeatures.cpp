//===- CallFeatures.cpp - What is known of a call -------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Estimate/Frequency/CallFeatures.h"
#include "layline/Estimate/Frequency/Frequencies.h"
#include "layline/Support/CodeSize.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include <cmath>

using namespace llvm;
using namespace layline;

static Rate rate(double Ratio) {
  // frexp is exact, where a logarithm would round differently on each host.
  int Exponent = 0;
  int Step = 8 * std::frexp(Ratio, &Exponent);
  return Ratio > 0 ? Rate(std::clamp(120 + 4 * Exponent + Step, 1, 255))
                   : Rate::Zero;
}

static bool isStringLiteral(const Value *V) {
  const auto *Global = dyn_cast<GlobalVariable>(V);
  return Global && Global->hasPrivateLinkage() &&
         Global->getValueType()->isArrayTy() &&
         Global->getValueType()->getArrayElementType()->isIntegerTy(8);
}

static const Function *definedCallee(const CallBase &Call) {
  const Function *Callee = Call.getCalledFunction();
  return Callee && !Callee->isDeclaration() ? Callee : nullptr;
}

namespace {
/// The features of a function, before they are rounded.
struct Summary {
  void read(Function &F, Frequencies &Estimate);
  void readCall(CallBase &Call, double Runs);
  FunctionFeatures round(const Function &F, double Runs,
                         double WorkWithCallees) const;

  unsigned Size = 0, Stores = 0, ByteLoads = 0, Arithmetic = 0, Cases = 0;
  unsigned CallSites = 0, Callers = 0;
  double Work = 0, Calls = 0, CallsOutOfModule = 0, StringsPassed = 0;
  double MostRunsAtSite = 0;
  /// The calls to report, with their runs.
  std::vector<std::pair<CallBase *, double>> Sites;
};
} // namespace

void Summary::readCall(CallBase &Call, double Runs) {
  const Function *Callee = Call.getCalledFunction();
  if (Callee ? Callee->isIntrinsic() : !Call.isIndirectCall())
    return;
  Calls += Runs;
  StringsPassed += any_of(Call.args(), isStringLiteral) ? Runs : 0;
  CallsOutOfModule += Callee && Callee->isDeclaration() ? Runs : 0;
  Sites.emplace_back(&Call, Runs);
}

void Summary::read(Function &F, Frequencies &Estimate) {
  for (BasicBlock &BB : F) {
    double Runs = Estimate.runs(BB);
    unsigned Own = codeSize(BB);
    Size += Own;
    Work += Runs * Own;
    for (Instruction &I : BB) {
      Stores += isa<StoreInst>(I);
      ByteLoads += isa<LoadInst>(I) && I.getType()->isIntegerTy(8);
      Arithmetic += I.isBinaryOp() && I.getOpcode() != Instruction::Add &&
                    !I.getType()->isIntegerTy(1);
      if (auto *Switch = dyn_cast<SwitchInst>(&I))
        Cases += Switch->getNumCases();
      else if (auto *Call = dyn_cast<CallBase>(&I))
        readCall(*Call, Runs);
    }
  }
}

FunctionFeatures Summary::round(const Function &F, double Runs,
                                double WorkWithCallees) const {
  FunctionFeatures O;
  O.ReturnType = typeKind(*F.getReturnType());
  O.Size = amount(Size);
  O.Stores = amount(Stores);
  O.ByteLoads = amount(ByteLoads);
  O.Arithmetic = amount(Arithmetic);
  O.Cases = amount(Cases);
  O.CallSites = amount(CallSites);
  O.Callers = amount(Callers);
  O.Runs = rate(Runs);
  O.MostRunsAtSite = rate(MostRunsAtSite);
  O.Work = rate(Work);
  O.WorkWithCallees = rate(WorkWithCallees);
  O.Calls = rate(Calls);
  O.CallsOutOfModule = rate(CallsOutOfModule);
  O.StringsPassed = rate(StringsPassed);
  return O;
}

void layline::observeCalls(
    Module &M, Frequencies &Estimate, CallFilter Wanted,
    function_ref<void(CallBase &, const CallFeatures &)> Report) {
  MapVector<const Function *, Summary> All;
  for (Function &F : M)
    if (!F.isDeclaration())
      All[&F].read(F, Estimate);
  auto IndexOf = [&](const Function *F) { return All.find(F) - All.begin(); };

  // Work flows from callees to callers, as runs do the other way.
  constexpr double WorkOutOfModule = 50;
  std::vector<CallList> CallersOf(All.size());
  std::vector<double> Work;
  for (auto &[F, Own] : All) {
    SmallPtrSet<const Function *, 8> Seen;
    for (auto [Call, Runs] : Own.Sites)
      if (const Function *Callee = definedCallee(*Call)) {
        Summary &Target = All[Callee];
        ++Target.CallSites;
        Target.Callers += Seen.insert(Callee).second;
        Target.MostRunsAtSite = std::max(Target.MostRunsAtSite, Runs);
        CallersOf[IndexOf(Callee)].emplace_back(Work.size(), Runs);
      }
    Work.push_back(Own.Work + Own.CallsOutOfModule * WorkOutOfModule);
  }
  propagateCalls(CallersOf, Work);

  std::vector<FunctionFeatures> Rounded;
  for (auto &[F, Own] : All)
    Rounded.push_back(Own.round(*F, Estimate.runs(*F), Work[Rounded.size()]));
  for (auto &[F, Own] : All)
    for (auto [Call, Runs] : Own.Sites) {
      if (!Wanted(*Call))
        continue;
      CallFeatures O;
      double InModule = Runs * Estimate.runs(*F);
      O.Site.Runs = rate(Runs);
      O.Site.RunsInModule = rate(InModule);
      while (O.Site.ResultUses < 4 &&
             Call->hasNUsesOrMore(O.Site.ResultUses + 1))
        ++O.Site.ResultUses;
      O.Caller = Rounded[IndexOf(F)];
      if (const Function *Callee = definedCallee(*Call)) {
        O.Callee = Rounded[IndexOf(Callee)];
        if (double Total = Estimate.runs(*Callee); Total > 0)
          O.Site.ShareOfCallee = rate(InModule / Total);
      }
      Report(*Call, O);
    }
}
