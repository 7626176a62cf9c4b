//===- Arrangement.h - An order that prices its own changes ---------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Cut I is the boundary before position I of the order. Each cut keeps a bit
// set of the arcs that cross it, so exclusive ors of a move's three cuts give
// the arcs that it can change. They come hottest first, so a bad move shows
// after a few of them. The sets take quadratic space, which suits a few hundred
// nodes.
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_LIB_LAYOUT_ARRANGEMENT_H
#define LAYLINE_LIB_LAYOUT_ARRANGEMENT_H

#include "Problem.h"
#include <optional>

namespace layline {

/// Swaps the nodes at the positions [First, Middle) with those at
/// [Middle, Last).
struct Move {
  uint32_t First, Middle, Last;
};

class Arrangement {
public:
  Arrangement(const Problem &P, llvm::ArrayRef<uint32_t> Initial);

  llvm::ArrayRef<uint32_t> nodes() const { return Nodes; }
  uint32_t positionOf(uint32_t Node) const { return Positions[Node]; }

  /// The bond of the arc that falls through \p Cut, or 0.
  int64_t bondAt(uint32_t Cut) const { return Bonds[Cut]; }

  bool fallsThrough(uint32_t ArcIndex) const {
    return States[ArcIndex].Gap == 0;
  }

  /// Returns what \p M adds to the score, or nothing once that is unlikely to
  /// exceed \p Floor even with \p NewBonds, the bonds that it is known to make.
  std::optional<int64_t> gain(Move M, int64_t NewBonds, int64_t Floor);

  void apply(Move M);

  /// The work done so far, in arcs and positions visited.
  uint64_t Steps = 0;

private:
  struct ArcState {
    int64_t Value;
    int32_t Gap;
  };

  /// Calls \p Visit with the index of each arc whose ends \p M may move apart
  /// or together, until it returns false.
  template <typename Visitor> bool forEachAffectedArc(Move M, Visitor Visit);
  void updatePositions(uint32_t First, uint32_t Last);
  void updateArc(uint32_t Index);

  const Problem &P;
  unsigned NumWords;
  llvm::SmallVector<uint32_t, 32> Nodes, Positions;
  /// These three are indexed by cut.
  llvm::SmallVector<int32_t, 33> Addresses;
  llvm::SmallVector<int64_t, 33> Bonds;
  llvm::SmallVector<uint64_t, 33> Crossing;
  llvm::SmallVector<ArcState, 48> States;
};

} // namespace layline

#endif // LAYLINE_LIB_LAYOUT_ARRANGEMENT_H
