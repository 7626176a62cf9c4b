//===- HotLoops.h - Spend the rest of the budget on loops -------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// This pass applies the transforms of LoopTransforms.h. It takes first the
// loops that turn most often for the code that their copies add, and goes on
// while what inlining has left of the budget lasts.
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_STEERING_HOTLOOPS_H
#define LAYLINE_STEERING_HOTLOOPS_H

#include "layline/Steering/Growth.h"

namespace layline {

llvm::PreservedAnalyses copyHotLoops(llvm::Module &M,
                                     llvm::ModuleAnalysisManager &MAM,
                                     const GrowthChoices &Choices);

} // namespace layline

#endif // LAYLINE_STEERING_HOTLOOPS_H
