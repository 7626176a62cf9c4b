//===- FlowGraph.h - The input and output of the solver -------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_LAYOUT_FLOWGRAPH_H
#define LAYLINE_LAYOUT_FLOWGRAPH_H

#include "llvm/Support/Error.h"
#include <cstdint>
#include <vector>

namespace layline {

enum class EdgeKind : uint8_t {
  Conditional,
  Unconditional,
  /// Scored as a jump even between neighbours: landing pads, jump tables.
  JumpOnly
};

struct FlowEdge {
  uint32_t Src, Dst;
  uint64_t Count;
  EdgeKind Kind;
};

/// A control-flow graph. Node 0 is the entry, and the nodes are numbered in
/// their incoming order. Any size and any count is valid; edges may repeat and
/// may be self-loops.
struct FlowGraph {
  /// The size of each node in bytes.
  std::vector<uint64_t> Sizes;
  std::vector<FlowEdge> Edges;
};

/// A permutation of the nodes, from the lowest address to the highest.
using Order = std::vector<uint32_t>;

/// Reports the first edge that names a missing node. Such a graph is a fatal
/// error in every other function that takes a graph.
llvm::Error checkGraph(const FlowGraph &Graph);

/// The incoming order of \p NumNodes nodes.
Order identityOrder(uint32_t NumNodes);

} // namespace layline

#endif // LAYLINE_LAYOUT_FLOWGRAPH_H
