//===- PlacementPass.cpp - Placement under both managers ------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/CodeGen/PlacementPass.h"
#include "llvm/Analysis/ProfileSummaryInfo.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace layline;

PreservedAnalyses PlacementPass::run(MachineFunction &MF,
                                     MachineFunctionAnalysisManager &MFAM) {
  auto *PSI = MFAM.getResult<ModuleAnalysisManagerMachineFunctionProxy>(MF)
                  .getCachedResult<ProfileSummaryAnalysis>(
                      *MF.getFunction().getParent());
  return Placer.run(MF, PSI) ? getMachineFunctionPassPreservedAnalyses()
                             : PreservedAnalyses::all();
}

char PlacementLegacyPass::ID = 0;

void PlacementLegacyPass::getAnalysisUsage(AnalysisUsage &AU) const {
  AU.addRequired<ProfileSummaryInfoWrapperPass>();
  MachineFunctionPass::getAnalysisUsage(AU);
}

bool PlacementLegacyPass::runOnMachineFunction(MachineFunction &MF) {
  // The placer turns optnone away itself, with a remark; this is -opt-bisect.
  if (!MF.getFunction().hasOptNone() && skipFunction(MF.getFunction()))
    return false;
  return Placer.run(MF, &getAnalysis<ProfileSummaryInfoWrapperPass>().getPSI());
}
