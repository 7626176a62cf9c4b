//===- AfterInliner.h - Run passes after LLVM's last inliner ----*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A link has no extension point there. A ThinLTO back end drops the functions
// that it imported before it reaches the next one, and a full link vectorises
// first. So a pass at an earlier point asks the instrumentation, which hears of
// every pass, to run ours just before a certain one of LLVM's.
//
// Clang does not tell a distributed ThinLTO back end of its plugins at all,
// though it loads them. Our passes then run when code generation starts, and by
// then the imported functions are gone. So calls to those can be steered only
// by a threshold, which is put on them before the link.
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_HOST_AFTERINLINER_H
#define LAYLINE_HOST_AFTERINLINER_H

#include "llvm/IR/PassManager.h"
#include "llvm/Pass.h"
#include "llvm/Passes/OptimizationLevel.h"

namespace llvm {
class CallBase;
class PassBuilder;
class TargetMachine;
} // namespace llvm

namespace layline::host {

using PipelineMaker = std::function<llvm::ModulePassManager(
    llvm::OptimizationLevel, llvm::ThinOrFullLTOPhase)>;

/// Makes the pipelines of \p PB run the passes of \p Make when LLVM has done
/// all its inlining. Under LTO, that is in the link, and for ThinLTO also
/// before it.
void runAfterInliner(llvm::PassBuilder &PB, const PipelineMaker &Make);

/// Runs them now, if \p M is from a ThinLTO back end that has not.
void runIfStillDue(llvm::Module &M, const llvm::TargetMachine *TM,
                   const PipelineMaker &Make);

/// Lets a ThinLTO back end that lacks our passes inline a larger callee at
/// \p Call. One that has them takes no notice.
void raiseThresholdInLink(llvm::CallBase &Call);

} // namespace layline::host

#endif // LAYLINE_HOST_AFTERINLINER_H
