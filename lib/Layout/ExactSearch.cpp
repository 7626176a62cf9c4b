//===- ExactSearch.cpp - The best order of a small function ---------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// If no jump can be too long to score, the score is linear in the distances:
// each node lowers it by its size times the slopes of the jumps that span the
// node. Which jumps do so depends on the set of nodes before it, but not on
// their order. So dynamic programming over that set and its last node is exact.
//
//===----------------------------------------------------------------------===//

#include "Phases.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/bit.h"
#include <numeric>

using namespace llvm;
using namespace layline;

static bool isLinear(const Problem &P) {
  int64_t Total = std::accumulate(P.Sizes.begin(), P.Sizes.end(), int64_t(0));
  // No jump spans the entry, unless it jumps there.
  if (none_of(P.arcsAt(0), [&](uint32_t I) { return P.Arcs[I].Dst == 0; }))
    Total -= P.Sizes[0];
  auto Covers = [&](Ramp R) { return R.Slope == 0 || Total <= R.Distance; };
  return Covers(P.Forward) && Covers(P.Backward) && !is_contained(P.Sizes, 0);
}

namespace {

/// A set of nodes is a bit mask. Every set holds the entry, so the tables leave
/// out its bit.
class SubsetSearch {
public:
  explicit SubsetSearch(const Problem &P)
      : P(P), All((1U << P.numNodes()) - 1), CostPerByte(All / 2 + 1) {
    States.resize_for_overwrite(CostPerByte.size() * P.numNodes());
  }

  Order run();

private:
  /// The best order of a set that ends in a given node.
  struct State {
    int64_t Score;
    uint32_t Previous;
  };

  State &state(uint32_t Set, uint32_t Last) {
    return States[Set / 2 * P.numNodes() + Last];
  }
  void append(uint32_t Before, uint32_t Node);

  const Problem &P;
  uint32_t All;
  /// What each byte placed right after a set costs the arcs that leave or enter
  /// the set.
  SmallVector<int64_t, 64> CostPerByte;
  SmallVector<State, 448> States;
};

} // namespace

/// Computes the state in which \p Node follows the set \p Before.
void SubsetSearch::append(uint32_t Before, uint32_t Node) {
  int64_t Spanning = CostPerByte[Before / 2], Opened = 0, Earned = 0;
  int64_t BondFrom[MaxExactNodes] = {};
  for (uint32_t I : P.arcsAt(Node)) {
    const Arc &A = P.Arcs[I];
    bool Enters = A.Dst == Node;
    if (!(Before >> (Enters ? A.Src : A.Dst) & 1)) {
      Opened += A.Count * (Enters ? P.Backward : P.Forward).Slope;
    } else if (Enters) {
      Spanning -= A.Count * P.Forward.Slope;
      Earned += A.Count * P.Forward.peak();
      BondFrom[A.Src] = A.FallThrough - A.Count * P.Forward.peak();
    } else {
      // A backward jump also spans its two ends.
      Spanning -= A.Count * P.Backward.Slope;
      Earned += A.Count * P.Backward.at(P.Sizes[A.Src] + P.Sizes[A.Dst]);
    }
  }

  // The entry comes first, so it is last only in the set {0}.
  State Best{Before <= 1 ? BondFrom[0] : INT64_MIN, 0};
  for (uint32_t Rest = Before & ~1U; Rest; Rest &= Rest - 1) {
    uint32_t Last = countr_zero(Rest);
    int64_t Score = state(Before, Last).Score + BondFrom[Last];
    // Among equals the highest node goes last, as in the incoming order.
    if (Score >= Best.Score)
      Best = {Score, Last};
  }
  Best.Score += Earned - Spanning * P.Sizes[Node];
  uint32_t Set = Before | 1U << Node;
  state(Set, Node) = Best;
  CostPerByte[Set / 2] = Spanning + Opened;
}

Order SubsetSearch::run() {
  append(0, 0);
  for (uint32_t Set = 3; Set <= All; Set += 2)
    for (uint32_t Rest = Set - 1; Rest; Rest &= Rest - 1)
      append(Set ^ (Rest & -Rest), countr_zero(Rest));

  uint32_t Last = P.numNodes() - 1;
  for (uint32_t Node = Last; Node > 0; --Node)
    if (state(All, Node).Score > state(All, Last).Score)
      Last = Node;
  Order Result(P.numNodes());
  for (uint32_t Set = All, At = P.numNodes() - 1; At > 0; --At) {
    Result[At] = Last;
    Last = state(Set, Last).Previous;
    Set ^= 1U << Result[At];
  }
  return Result;
}

std::optional<Order> layline::searchExactly(const Problem &P) {
  assert(P.numNodes() <= MaxExactNodes && "too many nodes for the tables");
  if (!isLinear(P))
    return std::nullopt;
  return SubsetSearch(P).run();
}
