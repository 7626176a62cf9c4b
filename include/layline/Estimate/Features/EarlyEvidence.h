//===- EarlyEvidence.h - Evidence from before inlining ----------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_ESTIMATE_FEATURES_EARLYEVIDENCE_H
#define LAYLINE_ESTIMATE_FEATURES_EARLYEVIDENCE_H

#include "layline/Estimate/Features/Evidence.h"

namespace llvm {
class Instruction;
class Module;
} // namespace llvm

namespace layline {

/// Notes on each conditional branch what can be seen of it now, before inlining
/// dissolves callees and returns. The notes are metadata that LLVM does not
/// read; weights set this early would mislead its peeling and vectorising.
void recordEarlyEvidence(llvm::Module &M);

/// Returns the note on \p Branch. It is empty if there is none, or if the
/// branch has come to test something other than \p Now.
Observation earlyEvidence(const llvm::Instruction &Branch,
                          const Observation &Now);

} // namespace layline

#endif // LAYLINE_ESTIMATE_FEATURES_EARLYEVIDENCE_H
