//===- CacheModel.cpp - Misses of the instruction cache -------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Tuning/Cost/CacheModel.h"
#include <cmath>

using namespace llvm;
using namespace layline;

CacheModel::CacheModel(ArrayRef<double> Fetches, unsigned Capacity) {
  auto Resident = [&](double Share) {
    double Lines = 0;
    for (double Count : Fetches)
      Lines -= std::expm1(-Count * Share);
    return Lines;
  };
  // Bisection on the exponent. A program that fits ends at the whole run.
  double Low = -80, High = 0;
  constexpr unsigned Steps = 24;
  for (unsigned I = 0; I < Steps; ++I) {
    double Middle = (Low + High) / 2;
    (Resident(std::exp2(Middle)) > Capacity ? High : Low) = Middle;
  }
  Span = std::exp2(High);
}

double CacheModel::misses(double Fetches) const {
  double First = std::min(Fetches, 1.0);
  return First + (Span < 1 ? (Fetches - First) * std::exp(-Fetches * Span) : 0);
}
