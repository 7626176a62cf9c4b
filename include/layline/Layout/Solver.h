//===- Solver.h - Find an order with a high score -------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_LAYOUT_SOLVER_H
#define LAYLINE_LAYOUT_SOLVER_H

#include "layline/Layout/FlowGraph.h"
#include "layline/Layout/Score.h"

namespace layline {

/// How long to search. The levels are meant for -O1, -O2 and -O3.
enum class Effort { Low, Normal, High };

struct SolverOptions {
  ScoreModel Model;
  /// Chain merging splits no chain of more nodes than this (Breisacher's K).
  unsigned SplitThreshold = 16;
  Effort Level = Effort::Normal;
};

/// Orders the nodes of \p Graph, the entry first. The result is the incoming
/// order unless it scores strictly higher, and is the same on every host.
Order solveLayout(const FlowGraph &Graph, const SolverOptions &Options = {});

/// A pseudo-random order with the entry first, the same on every host.
Order shuffledOrder(uint32_t NumNodes, uint64_t Seed);

} // namespace layline

#endif // LAYLINE_LAYOUT_SOLVER_H
