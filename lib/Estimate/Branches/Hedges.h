//===- Hedges.h - Make wrong guesses cheap ----------------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_LIB_ESTIMATE_BRANCHES_HEDGES_H
#define LAYLINE_LIB_ESTIMATE_BRANCHES_HEDGES_H

#include "layline/Estimate/Branches/Prediction.h"
#include "layline/Estimate/Features/FunctionFacts.h"

namespace layline {

/// Moves \p P away from a guess about \p I that would cost a multiple of the
/// time if it were wrong, and gain little if it were right.
void hedge(const llvm::Instruction &I, const FunctionFacts &Facts,
           Prediction &P);

} // namespace layline

#endif // LAYLINE_LIB_ESTIMATE_BRANCHES_HEDGES_H
