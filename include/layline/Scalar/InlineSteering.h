//===- InlineSteering.h - Inline by estimated heat --------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_SCALAR_INLINESTEERING_H
#define LAYLINE_SCALAR_INLINESTEERING_H

#include "llvm/Analysis/InlineAdvisor.h"

namespace layline {

/// LLVM's inliner with three thresholds in the place of one: a higher one for a
/// hot call to a function without loops, where the call is much of the cost,
/// and a lower one for a rare call, which pays for the growth. A call that
/// carries no heat, and any call under a real profile, gets LLVM's own
/// decision.
llvm::InlineAdvisor *createSteeringAdvisor(llvm::Module &M,
                                           llvm::FunctionAnalysisManager &FAM,
                                           llvm::InlineParams Params,
                                           llvm::InlineContext Context);

} // namespace layline

#endif // LAYLINE_SCALAR_INLINESTEERING_H
