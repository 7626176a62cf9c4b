//===- BackEnd.cpp - Places in LLVM's back end ----------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Host/BackEnd.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/CodeGen/Passes.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/OptBisect.h"
#include "llvm/InitializePasses.h"
#include "llvm/PassInfo.h"
#include "llvm/PassRegistry.h"

using namespace llvm;
using namespace layline;

static const PassInfo *findPass(StringRef Name) {
  // Clang would register these only when it runs them.
  PassRegistry &Registry = *PassRegistry::getPassRegistry();
  initializeCodeGen(Registry);
  initializeScalarOpts(Registry);
  return Registry.getPassInfo(Name);
}

bool host::isBackEndPass(StringRef Name) { return findPass(Name); }

AnalysisID host::passNamed(StringRef Name) {
  const PassInfo *Info = PassRegistry::getPassRegistry()->getPassInfo(Name);
  if (!Info)
    reportFatalUsageError("layline: this LLVM has no pass '" + Name +
                          "', which the plugin needs");
  return Info->getTypeInfo();
}

static AnalysisID passBefore(host::BackEndPoint Point) {
  switch (Point) {
  case host::BackEndPoint::Start:
    return host::passNamed("pre-isel-intrinsic-lowering");
  case host::BackEndPoint::AfterSelection:
    return &OptimizePHIsLegacyID;
  case host::BackEndPoint::BeforeSinking:
    return &MachineCSELegacyID;
  case host::BackEndPoint::BeforeRegisterAllocation:
    return &RenameIndependentSubregsID;
  case host::BackEndPoint::AfterRegisterAllocation:
    return &VirtRegRewriterID;
  case host::BackEndPoint::BeforeBranchFolding:
    return &MachineLateInstrsCleanupID;
  case host::BackEndPoint::AfterBlockPlacement:
    return &MachineBlockPlacementID;
  case host::BackEndPoint::End:
    return &FuncletLayoutID;
  }
  llvm_unreachable("not a point of the back end");
}

void host::insertPass(TargetPassConfig &Config, BackEndPoint Point,
                      AnalysisID ID) {
  Config.insertPass(passBefore(Point), ID);
}

namespace {
/// Stands in for the gate of -opt-bisect-limit, which each optional pass asks.
class SkippingPass : public ImmutablePass, public OptPassGate {
public:
  static inline char ID = 0;

  explicit SkippingPass(std::string (*SkippedIn)(const Function &))
      : ImmutablePass(ID), SkippedIn(SkippedIn) {}
  StringRef getPassName() const override { return "Layline skipped passes"; }
  bool isEnabled() const override { return true; }

  bool doInitialization(Module &M) override {
    for (const Function &F : M)
      if (std::string List = SkippedIn(F); !List.empty())
        Skipped["function (" + F.getName().str() + ")"] = std::move(List);
    Former = &M.getContext().getOptPassGate();
    if (!Skipped.empty())
      M.getContext().setOptPassGate(*this);
    return false;
  }

  bool doFinalization(Module &M) override {
    M.getContext().setOptPassGate(*Former);
    return false;
  }

  bool shouldRunPass(StringRef Pass, StringRef Description) const override {
    if (Former->isEnabled() && !Former->shouldRunPass(Pass, Description))
      return false;
    auto It = Skipped.find(Description);
    return It == Skipped.end() || !is_contained(split(It->second, ','), Pass);
  }

private:
  std::string (*SkippedIn)(const Function &);
  /// By the text that describes a function, which is all that a gate is told.
  StringMap<std::string> Skipped;
  OptPassGate *Former = nullptr;
};
} // namespace

Pass *host::createSkippingPass(std::string (*SkippedIn)(const Function &)) {
  return new SkippingPass(SkippedIn);
}
