//===- RareCalls.h - Which calls are rare, before inlining ------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_ESTIMATE_FREQUENCY_RARECALLS_H
#define LAYLINE_ESTIMATE_FREQUENCY_RARECALLS_H

#include "layline/Estimate/Branches/Estimator.h"

namespace llvm {
class CallBase;
} // namespace llvm

namespace layline {

/// Marks each direct call in \p M that few runs of its
/// caller make. The mark is metadata, so it outlasts changes to the caller.
void markRareCalls(llvm::Module &M, EstimatorChoice KindOf);

bool isRareCall(const llvm::CallBase &Call);

} // namespace layline

#endif // LAYLINE_ESTIMATE_FREQUENCY_RARECALLS_H
