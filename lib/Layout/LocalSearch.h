//===- LocalSearch.h - Improve an order by moving segments ----------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_LIB_LAYOUT_LOCALSEARCH_H
#define LAYLINE_LIB_LAYOUT_LOCALSEARCH_H

#include "Problem.h"

namespace layline {

struct SearchLimits {
  unsigned StepsPerNode;
  /// An arc with at most 2^-ColdShift of the total weight starts no move.
  unsigned ColdShift;
  /// How many weak cuts are tried in each direction.
  unsigned NearestCuts;
};

/// Moves segments of \p Nodes while that gains. The first node stays first.
void improveLocally(const Problem &P, llvm::MutableArrayRef<uint32_t> Nodes,
                    const SearchLimits &Limits);

} // namespace layline

#endif // LAYLINE_LIB_LAYOUT_LOCALSEARCH_H
