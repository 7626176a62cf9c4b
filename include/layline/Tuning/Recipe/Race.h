//===- Race.h - Compare builds by their times -------------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The order of the functions alone moves a program's time by several percent,
// which is as much as a recipe gains. So builds are compared over several
// orders.
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_TUNING_RECIPE_RACE_H
#define LAYLINE_TUNING_RECIPE_RACE_H

#include "llvm/ADT/ArrayRef.h"
#include <optional>
#include <vector>

namespace layline {

/// The seconds of one build, in each of several link orders.
using Laps = std::vector<double>;

/// The time of one build over that of another.
struct TimeRatio {
  /// Takes the geometric mean over the link orders, of which it needs two.
  TimeRatio(llvm::ArrayRef<double> Own, llvm::ArrayRef<double> Baseline);

  /// Returns true if it is below 1 by more than its error.
  bool isFaster() const { return Ratio * (1 + Error) < 1; }

  double Ratio;
  /// The standard error, as a share of Ratio.
  double Error;
};

/// Returns the fastest of those \p Builds that are faster than \p Default.
std::optional<size_t> winnerOf(llvm::ArrayRef<Laps> Builds,
                               llvm::ArrayRef<double> Default);

} // namespace layline

#endif // LAYLINE_TUNING_RECIPE_RACE_H
