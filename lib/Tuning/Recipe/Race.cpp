//===- Race.cpp - Compare builds by their times ---------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Tuning/Recipe/Race.h"
#include <cmath>

using namespace llvm;
using namespace layline;

TimeRatio::TimeRatio(ArrayRef<double> Own, ArrayRef<double> Baseline) {
  assert(Own.size() > 1 && "an error needs two samples");
  // A run can be too short for the clock.
  constexpr double Tick = 1e-6;
  std::vector<double> Logs;
  for (auto [A, B] : zip_equal(Own, Baseline))
    Logs.push_back(std::log((A + Tick) / (B + Tick)));
  double Count = Logs.size(), Mean = sum_of(Logs) / Count, Squares = 0;
  for (double Each : Logs)
    Squares += (Each - Mean) * (Each - Mean);
  Ratio = std::exp(Mean);
  Error = std::sqrt(Squares / (Count - 1) / Count);
}

std::optional<size_t> layline::winnerOf(ArrayRef<Laps> Builds,
                                        ArrayRef<double> Default) {
  std::optional<size_t> Winner;
  double Best = 1;
  for (auto [Index, Own] : enumerate(Builds))
    if (TimeRatio Time(Own, Default); Time.isFaster() && Time.Ratio < Best) {
      Winner = Index;
      Best = Time.Ratio;
    }
  return Winner;
}
