//===- BackEnd.h - Places in LLVM's back end --------------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// clang, llc and lld generate code on the legacy pass manager, which has no
// extension points: a pass can only be inserted after another one.
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_HOST_BACKEND_H
#define LAYLINE_HOST_BACKEND_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Pass.h"

namespace llvm {
class TargetPassConfig;
} // namespace llvm

namespace layline::host {

enum class BackEndPoint {
  /// While the code is still IR, and before any pass reads branch weights.
  Start,
  AfterSelection,
  BeforeSinking,
  BeforeRegisterAllocation,
  AfterRegisterAllocation,
  /// After prologues are inserted, and before tail duplication too.
  BeforeBranchFolding,
  AfterBlockPlacement,
  /// After the target's last changes to the code.
  End
};

/// Runs the registered pass \p ID at \p Point, after those that are there.
void insertPass(llvm::TargetPassConfig &Config, BackEndPoint Point,
                llvm::AnalysisID ID);

/// Returns the legacy pass of this name. It is a fatal error if there is none.
llvm::AnalysisID passNamed(llvm::StringRef Name);

/// Returns true if \p Name is a pass that a back end may run.
bool isBackEndPass(llvm::StringRef Name);

/// Returns a pass that makes the back end leave out, for each function, the
/// optional passes in the comma-separated list that \p SkippedIn gives.
llvm::Pass *
    createSkippingPass(std::string (*SkippedIn)(const llvm::Function &));

} // namespace layline::host

#endif // LAYLINE_HOST_BACKEND_H
