//===- Clustering.cpp - Cut a huge graph into parts -----------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Clusters grow along arcs, hottest first, up to a size. The arcs that are
// likely to fall through get the first turn, since cutting one of them costs
// ten times as much as cutting a jump.
//
//===----------------------------------------------------------------------===//

#include "Clustering.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/STLExtras.h"
#include <cmath>

using namespace llvm;
using namespace layline;

namespace {

/// Disjoint sets of limited size.
class Sets {
public:
  explicit Sets(uint32_t NumNodes) : Links(NumNodes, -1) {}

  uint32_t find(uint32_t Node) {
    uint32_t Root = Node;
    while (Links[Root] >= 0)
      Root = Links[Root];
    if (Root != Node)
      Links[Node] = Root;
    return Root;
  }

  void uniteIfRoom(const Arc &A) {
    // Half of the room is kept for scraps, such as the cold arm of a branch,
    // whose turn comes after the hot paths have grown.
    constexpr uint32_t MaxScrapNodes = 8;
    uint32_t Big = find(A.Src), Small = find(A.Dst);
    if (size(Big) < size(Small))
      std::swap(Big, Small);
    uint32_t Room =
        size(Small) <= MaxScrapNodes ? MaxClusterNodes : MaxClusterNodes / 2;
    if (Big == Small || size(Big) + size(Small) > Room)
      return;
    Links[Big] += Links[Small];
    Links[Small] = Big;
  }

  uint32_t size(uint32_t Root) const { return -Links[Root]; }

private:
  /// A node's parent or, for a root, its set's size negated.
  std::vector<int32_t> Links;
};

} // namespace

static Sets growClusters(const Problem &P) {
  Sets Clusters(P.numNodes());
  BitVector HasNext(P.numNodes()), HasPrevious(P.numNodes());
  for (const Arc &A : P.Arcs)
    if (!HasNext[A.Src] && !HasPrevious[A.Dst]) {
      HasNext.set(A.Src);
      HasPrevious.set(A.Dst);
      Clusters.uniteIfRoom(A);
    }
  for (const Arc &A : P.Arcs)
    Clusters.uniteIfRoom(A);
  return Clusters;
}

Clustering layline::findClusters(const Problem &P) {
  Sets Clusters = growClusters(P);
  struct Totals {
    int64_t Heat = 0, Size = 0;
  };
  std::vector<Totals> TotalsOf(P.numNodes());
  std::vector<uint32_t> Slot(P.numNodes(), UINT32_MAX), Firsts;
  for (const Arc &A : P.Arcs) {
    TotalsOf[Clusters.find(A.Src)].Heat += A.Count;
    TotalsOf[Clusters.find(A.Dst)].Heat += A.Count;
  }
  for (uint32_t Node = 0; Node < P.numNodes(); ++Node) {
    uint32_t Root = Clusters.find(Node);
    TotalsOf[Root].Size += P.Sizes[Node];
    if (std::exchange(Slot[Root], 0) != 0)
      Firsts.push_back(Node);
  }

  // Clusters that are about as hot keep their incoming order.
  std::vector<std::pair<int, uint32_t>> Ranked;
  Ranked.reserve(Firsts.size());
  for (uint32_t First : Firsts) {
    auto [Heat, Size] = TotalsOf[Clusters.find(First)];
    Ranked.emplace_back(Heat ? -std::ilogb(density(Heat, Size)) : INT_MAX,
                        First);
  }
  std::sort(Ranked.begin() + 1, Ranked.end());

  Clustering Result{Order(P.numNodes()), {}};
  uint32_t NextSlot = 0;
  for (uint32_t First : make_second_range(Ranked)) {
    uint32_t Root = Clusters.find(First);
    Slot[Root] = NextSlot;
    NextSlot += Result.Lengths.emplace_back(Clusters.size(Root));
  }
  for (uint32_t Node = 0; Node < P.numNodes(); ++Node)
    Result.Nodes[Slot[Clusters.find(Node)]++] = Node;
  return Result;
}
