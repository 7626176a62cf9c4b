//===- EarlyEvidence.h - Evidence from before inlining ----------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_ESTIMATE_FEATURES_EARLYEVIDENCE_H
#define LAYLINE_ESTIMATE_FEATURES_EARLYEVIDENCE_H

#include "layline/Estimate/Features/Features.h"

namespace llvm {
class Instruction;
class Module;
} // namespace llvm

namespace layline {

/// Attaches to each conditional branch its present features, since inlining is
/// about to remove the callees and returns that they describe. They are private
/// metadata, as weights this early would mislead loop peeling and vectorising.
void recordEarlyEvidence(llvm::Module &M);

/// Returns the features attached to \p Branch. They are all zero if there are
/// none, or if they describe another test than \p Now does.
Observation earlyEvidence(const llvm::Instruction &Branch,
                          const Observation &Now);

/// Gives \p To the features that are attached to \p From.
void copyEarlyEvidence(const llvm::Instruction &From, llvm::Instruction &To);

} // namespace layline

#endif // LAYLINE_ESTIMATE_FEATURES_EARLYEVIDENCE_H
