//===- Phases.h - The phases of the solver ----------------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_LIB_LAYOUT_PHASES_H
#define LAYLINE_LIB_LAYOUT_PHASES_H

#include "Problem.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <optional>

namespace layline {

constexpr uint32_t MaxExactNodes = 10;

/// The best order with the entry first. Time and memory double with each node.
/// Returns nothing if a node is empty, or if a jump could be too long to score.
std::optional<Order> searchExactly(const Problem &P);

/// Larger graphs are cut into clusters before chain merging, for two reasons.
/// It accesses memory at random, so it is fast only within the cache. And it
/// puts cold chains last, which in a huge graph is beyond the reach of local
/// search.
constexpr uint32_t MaxClusterNodes = 1536;

struct Clustering {
  /// The entry's cluster, then the others from hot to cold, each with its nodes
  /// in their incoming order.
  Order Nodes;
  /// The number of nodes in each cluster.
  std::vector<uint32_t> Lengths;
};

/// Groups the nodes so that the hot arcs stay inside the groups.
Clustering findClusters(const Problem &P);

/// Lets tests check each merge. It gets the new chain, an arc between the two
/// old ones, and the predicted gain.
using MergeObserver = llvm::function_ref<void(llvm::ArrayRef<uint32_t> Chain,
                                              const Arc &Link, int64_t Gain)>;

/// Builds an order by merging chains of nodes, the most profitable pair first.
/// Chains of up to \p SplitThreshold nodes may be split for a merge.
Order mergeChains(const Problem &P, unsigned SplitThreshold,
                  MergeObserver Observe = {});

/// Returns an order with the fall-throughs of the heaviest matching, less one
/// of each cycle. The entry's path comes first, then the others from hot to
/// cold.
Order followMatching(const Problem &P);

struct SearchLimits {
  /// The budget, in Arrangement::Steps.
  unsigned StepsPerNode;
  /// An arc with at most 2^-ColdShift of the total weight starts no move.
  unsigned ColdShift;
  /// How many nearby positions are scored as a move's third cut, on each side.
  unsigned NearestCuts;
  /// If not, only moves that gain in fall-throughs are tried.
  bool ShortensJumps = true;
};

/// Moves segments of \p Nodes while that gains. The first node stays first.
void improveLocally(const Problem &P, llvm::MutableArrayRef<uint32_t> Nodes,
                    const SearchLimits &Limits);

} // namespace layline

#endif // LAYLINE_LIB_LAYOUT_PHASES_H
