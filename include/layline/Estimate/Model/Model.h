//===- Model.h - The learned model ------------------------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Two forests of boosted trees, one for two-way choices and one for the ways of
// wider ones, and a weight for each word. training/train-estimator writes the
// file that is built in; docs/estimator.md gives its format.
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_ESTIMATE_MODEL_MODEL_H
#define LAYLINE_ESTIMATE_MODEL_MODEL_H

#include "layline/Estimate/Features/Features.h"

namespace layline {

/// Returns the odds that the Pass side is taken, and sets the word scores. The
/// result is the same on every host.
double modelOdds(Evidence &E);

/// Returns true if the built-in model was trained on the features and the rules
/// of this build.
bool modelIsCurrent();

/// Identifies the names, the types and the order of the features and the rules.
uint64_t featureSignature();

} // namespace layline

#endif // LAYLINE_ESTIMATE_MODEL_MODEL_H
