//===- Score.h - How good an order is -------------------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The ExtTSP score of Newell and Pupyrev, "Improved Basic Block Reordering".
// Let d be the distance in bytes from the end of an edge's source to the start
// of its target. The edge earns its count times
//
//   the fall-through weight                        if d = 0,
//   ForwardWeight  * (1 - d / ForwardDistance)     if it jumps forward,
//   BackwardWeight * (1 - d / BackwardDistance)    if it jumps backward,
//
// and nothing if it jumps farther than that distance.
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_LAYOUT_SCORE_H
#define LAYLINE_LAYOUT_SCORE_H

#include "layline/Layout/FlowGraph.h"
#include "llvm/ADT/ArrayRef.h"

namespace layline {

/// The parameters of the score. The defaults are LLVM's. Weights must be finite
/// and not negative.
struct ScoreModel {
  double ConditionalFallThroughWeight = 1.0;
  double UnconditionalFallThroughWeight = 1.05;
  double ForwardWeight = 0.1;
  double BackwardWeight = 0.1;
  uint16_t ForwardDistance = 1024;
  uint16_t BackwardDistance = 640;

  /// The score as published, and as Breisacher's thesis "Optimierung der
  /// Grundblockanordnung" uses it: all fall-throughs are worth the same.
  static ScoreModel thesis() { return {1.0, 1.0}; }

  /// The classic travelling-salesman score: the count of fall-throughs.
  static ScoreModel fallThroughOnly() { return {1.0, 1.0, 0.0, 0.0, 0, 0}; }

  /// What one execution of an edge earns when its target starts \p Gap bytes
  /// after its source ends. A backward jump has a negative gap.
  double weight(EdgeKind Kind, int64_t Gap) const;

  /// \p Size, cut down to a length that no scoring jump spans. This changes no
  /// score, and keeps addresses from overflowing.
  int64_t clampSize(uint64_t Size) const;
};

/// The score of \p Nodes, which must be a permutation of the graph's nodes.
double score(const FlowGraph &Graph, llvm::ArrayRef<uint32_t> Nodes,
             const ScoreModel &Model = {});

/// A score that no order with the entry first exceeds, up to rounding. This is
/// for reports: it can take longer than solving.
double scoreUpperBound(const FlowGraph &Graph, const ScoreModel &Model = {});

} // namespace layline

#endif // LAYLINE_LAYOUT_SCORE_H
