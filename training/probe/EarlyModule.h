//===- EarlyModule.h - Keep the IR from before inlining ---------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Some of a branch's features are observed before inlining. To compile every
// training program again for each change to them would take hours. So a module
// carries a copy of itself from that time, which can be observed afresh.
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_TRAINING_PROBE_EARLYMODULE_H
#define LAYLINE_TRAINING_PROBE_EARLYMODULE_H

#include "llvm/IR/Module.h"
#include "llvm/Support/Error.h"

namespace layline {

/// Numbers the branches of \p M, and stores its bitcode in its own metadata.
void keepEarlyModule(llvm::Module &M);

/// Replaces the early evidence of \p M with what this build observes in the
/// stored module. Does nothing if there is none.
llvm::Error observeEarlyModule(llvm::Module &M);

} // namespace layline

#endif // LAYLINE_TRAINING_PROBE_EARLYMODULE_H
