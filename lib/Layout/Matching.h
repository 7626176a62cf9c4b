//===- Matching.h - The heaviest set of fall-throughs -----------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A node falls into at most one node, and is fallen into by at most one. So the
// fall-throughs of an order are a matching of sources to targets. The heaviest
// matching would be the best order's, but that it may have cycles.
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_LIB_LAYOUT_MATCHING_H
#define LAYLINE_LIB_LAYOUT_MATCHING_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"

namespace layline {

struct Pairing {
  uint32_t Src, Dst;
  double Weight;
};

/// Returns the heaviest subset of \p Pairs in which no two have the same source
/// or the same target. \p Pairs is sorted by source. After \p MaxSteps
/// steps, the sources that are left stay unmatched.
llvm::SmallVector<Pairing, 32> heaviestMatching(uint32_t NumNodes,
                                                llvm::ArrayRef<Pairing> Pairs,
                                                uint64_t MaxSteps = UINT64_MAX);

} // namespace layline

#endif // LAYLINE_LIB_LAYOUT_MATCHING_H
