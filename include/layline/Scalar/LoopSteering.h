//===- LoopSteering.h - Unroll where it can pay -----------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_SCALAR_LOOPSTEERING_H
#define LAYLINE_SCALAR_LOOPSTEERING_H

namespace llvm {
class Loop;
class LoopInfo;
} // namespace llvm

namespace layline {

/// Returns true if the user has asked for a transformation of \p L.
bool hasLoopHint(const llvm::Loop &L);

/// Keeps LLVM from unrolling, by a trip count that is only known at run time,
/// the loops that are likely to be short.
void steerLoops(llvm::LoopInfo &Loops);

} // namespace layline

#endif // LAYLINE_SCALAR_LOOPSTEERING_H
