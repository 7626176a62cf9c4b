//===- Analyses.h - What a module pass leaves valid -------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_SUPPORT_ANALYSES_H
#define LAYLINE_SUPPORT_ANALYSES_H

#include "llvm/IR/PassManager.h"

namespace layline {

/// For a module pass that has itself invalidated each function that it changed.
inline llvm::PreservedAnalyses functionAnalysesPreserved() {
  using namespace llvm;
  auto Kept = PreservedAnalyses::allInSet<AllAnalysesOn<Function>>();
  Kept.preserve<FunctionAnalysisManagerModuleProxy>();
  return Kept;
}

} // namespace layline

#endif // LAYLINE_SUPPORT_ANALYSES_H
