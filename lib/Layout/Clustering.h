//===- Clustering.h - Cut a huge graph into parts -------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_LIB_LAYOUT_CLUSTERING_H
#define LAYLINE_LIB_LAYOUT_CLUSTERING_H

#include "Problem.h"

namespace layline {

/// Chain merging visits memory at random, so it is fast only on what fits in
/// the cache. It also puts cold chains last, from where local search can fetch
/// only those within its window.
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

} // namespace layline

#endif // LAYLINE_LIB_LAYOUT_CLUSTERING_H
