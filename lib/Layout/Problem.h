//===- Problem.h - A graph and a score model, in integers -----------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The solver's own form of its input. Scores are scaled to integers, so the
// searches need no epsilon, cannot cycle, and give one result on every host.
// Its terms:
//
//   arc   all edges from one node to another, as one
//   gap   the bytes from the end of an arc's source to the start of its target
//   bond  what an arc earns as a fall-through beyond the most it can as a jump
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_LIB_LAYOUT_PROBLEM_H
#define LAYLINE_LIB_LAYOUT_PROBLEM_H

#include "layline/Layout/Score.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include <algorithm>

namespace layline {

struct Arc {
  uint32_t Src, Dst;
  int64_t Count;
  /// What the arc earns when Dst starts where Src ends.
  int64_t FallThrough;
};

/// What one execution of a jump earns: Slope for each byte that it is shorter
/// than Distance.
struct Ramp {
  int64_t Slope, Distance;

  int64_t at(int64_t Length) const {
    return Slope * std::max<int64_t>(Distance - Length, 0);
  }
  int64_t peak() const { return at(0); }
};

struct Problem {
  Problem(const FlowGraph &Graph, const ScoreModel &Model);

  /// The subgraph of \p Whole that \p Nodes induce, numbered in their order.
  /// \p Scratch must have room for each node of \p Whole.
  Problem(const Problem &Whole, llvm::ArrayRef<uint32_t> Nodes,
          llvm::MutableArrayRef<uint32_t> Scratch);

  uint32_t numNodes() const { return Sizes.size(); }

  /// What \p A earns when its target starts \p Gap bytes after its source ends.
  int64_t value(const Arc &A, int64_t Gap) const {
    int64_t Jump = A.Count * (Gap < 0 ? Backward.at(-Gap) : Forward.at(Gap));
    return Gap == 0 ? A.FallThrough : Jump;
  }

  /// The most that \p A can earn as a jump.
  int64_t bestJump(const Arc &A) const {
    return A.Count * std::max(Forward.peak(), Backward.peak());
  }

  int64_t bond(const Arc &A) const { return A.FallThrough - bestJump(A); }

  /// The distance at which every jump has stopped earning.
  int64_t reach() const {
    return std::max(Forward.Distance, Backward.Distance);
  }

  /// The indices of the arcs that leave or enter \p Node, hottest first.
  llvm::ArrayRef<uint32_t> arcsAt(uint32_t Node) const {
    return {Incident.data() + FirstIncident[Node],
            Incident.data() + FirstIncident[Node + 1]};
  }

  int64_t score(llvm::ArrayRef<uint32_t> Nodes) const;

  Ramp Forward, Backward;
  llvm::SmallVector<int32_t, 32> Sizes;
  /// Hottest first. Self-loops and edges that never run earn the same in every
  /// order, and are left out.
  llvm::SmallVector<Arc, 48> Arcs;

private:
  void combineParallelArcs();
  void indexArcs();

  llvm::SmallVector<uint32_t, 96> Incident;
  llvm::SmallVector<uint32_t, 33> FirstIncident;
};

/// How hot code is: the counts of the arcs at its nodes, for each of its bytes.
inline double density(int64_t Heat, int64_t Size) {
  return double(Heat) / std::max<int64_t>(Size, 1);
}

/// Code of very different densities stays apart, which keeps cold code from
/// ending up between hot chains.
inline bool mayJoin(double Density, double Other) {
  constexpr double MaxRatio = 100;
  return std::max(Density, Other) <= MaxRatio * std::min(Density, Other);
}

/// Reorders \p Nodes by \p OrderOfPart, an order of the subgraph they induce.
void permute(llvm::MutableArrayRef<uint32_t> Nodes,
             llvm::ArrayRef<uint32_t> OrderOfPart);

} // namespace layline

#endif // LAYLINE_LIB_LAYOUT_PROBLEM_H
