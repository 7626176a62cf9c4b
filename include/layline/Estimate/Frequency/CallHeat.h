//===- CallHeat.h - How often a call runs in the whole program --*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The heat of a call is how often it runs, over how often the program's average
// instruction does. Unlike a block frequency, it can be compared between
// functions and between files, though a compiler sees only one of those.
//
// It is learned from the counts of the training programs. A few calls have
// almost all of the heat, and which they are is hard to tell, so the estimate
// is the mean over calls that look alike. training/train-calls writes the
// model.
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_ESTIMATE_FREQUENCY_CALLHEAT_H
#define LAYLINE_ESTIMATE_FREQUENCY_CALLHEAT_H

#include "layline/Estimate/Frequency/CallFeatures.h"

namespace layline {

struct HeatedCall {
  llvm::CallBase *Call;
  double Heat;
};

/// Returns the heat of each call in \p M that \p Wanted accepts.
std::vector<HeatedCall> estimateCallHeat(llvm::Module &M, Frequencies &Estimate,
                                         CallFilter Wanted);

/// Identifies the names, the types and the order of the features of a call.
uint64_t callFeatureSignature();

/// Returns true if the built-in model was trained on those features.
bool isCallModelCurrent();

} // namespace layline

#endif // LAYLINE_ESTIMATE_FREQUENCY_CALLHEAT_H
