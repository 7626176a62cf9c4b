//===- Probability.h - LLVM's probabilities as numbers ----------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_SUPPORT_PROBABILITY_H
#define LAYLINE_SUPPORT_PROBABILITY_H

#include "llvm/Support/BranchProbability.h"

namespace layline {

inline double toDouble(llvm::BranchProbability P) {
  return static_cast<double>(P.getNumerator()) /
         llvm::BranchProbability::getDenominator();
}

} // namespace layline

#endif // LAYLINE_SUPPORT_PROBABILITY_H
