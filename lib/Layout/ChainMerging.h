//===- ChainMerging.h - Build an order greedily ---------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_LIB_LAYOUT_CHAINMERGING_H
#define LAYLINE_LIB_LAYOUT_CHAINMERGING_H

#include "Problem.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace layline {

/// Hears of each merge: the new chain, an arc between the two old ones, and the
/// gain that was predicted.
using MergeObserver = llvm::function_ref<void(llvm::ArrayRef<uint32_t> Chain,
                                              const Arc &Link, int64_t Gain)>;

/// Builds an order by merging chains of nodes, the most profitable pair first.
/// Chains of up to \p SplitThreshold nodes may be split for a merge.
Order mergeChains(const Problem &P, unsigned SplitThreshold,
                  MergeObserver Observe = {});

} // namespace layline

#endif // LAYLINE_LIB_LAYOUT_CHAINMERGING_H
