//===- Remarks.h - Say what was predicted, and why --------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_LIB_ESTIMATE_BRANCHES_REMARKS_H
#define LAYLINE_LIB_ESTIMATE_BRANCHES_REMARKS_H

#include "layline/Estimate/Branches/Prediction.h"
#include "layline/Estimate/Features/FunctionFacts.h"

namespace layline {

void remarkNotEstimated(const llvm::Function &F, llvm::StringRef Reason);
void remarkPrediction(const llvm::Instruction &I, const Prediction &P);

} // namespace layline

#endif // LAYLINE_LIB_ESTIMATE_BRANCHES_REMARKS_H
