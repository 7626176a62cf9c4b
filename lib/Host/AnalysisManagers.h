//===- AnalysisManagers.h - For a pipeline of our own -----------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_LIB_HOST_ANALYSISMANAGERS_H
#define LAYLINE_LIB_HOST_ANALYSISMANAGERS_H

#include "llvm/CodeGen/MachinePassManager.h"
#include "llvm/Passes/PassBuilder.h"

namespace layline::host {

/// The order of the members is the one in which they can be destroyed.
struct AnalysisManagers {
  explicit AnalysisManagers(llvm::PassBuilder &PB) {
    PB.registerMachineFunctionAnalyses(MachineFunctions);
    PB.registerLoopAnalyses(Loops);
    PB.registerFunctionAnalyses(Functions);
    PB.registerCGSCCAnalyses(CGSCCs);
    PB.registerModuleAnalyses(Modules);
    PB.crossRegisterProxies(Loops, Functions, CGSCCs, Modules,
                            &MachineFunctions);
  }

  llvm::MachineFunctionAnalysisManager MachineFunctions;
  llvm::LoopAnalysisManager Loops;
  llvm::FunctionAnalysisManager Functions;
  llvm::CGSCCAnalysisManager CGSCCs;
  llvm::ModuleAnalysisManager Modules;
};

} // namespace layline::host

#endif // LAYLINE_LIB_HOST_ANALYSISMANAGERS_H
