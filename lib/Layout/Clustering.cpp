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

#include "Phases.h"
#include "llvm/ADT/BitVector.h"
#include <climits>
#include <cmath>
#include <map>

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
    // Large sets may fill only half of a cluster. The rest is kept for scraps,
    // such as the cold arm of a branch, whose arcs come after all the hot ones.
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

/// Lists the roots from hot to cold, but the entry's first. Clusters within a
/// factor of two in density keep their incoming order.
static std::vector<uint32_t> rankClusters(const Problem &P, Sets &Clusters) {
  std::vector<int64_t> Heat(P.numNodes()), Size(P.numNodes());
  for (const Arc &A : P.Arcs) {
    Heat[Clusters.find(A.Src)] += A.Count;
    Heat[Clusters.find(A.Dst)] += A.Count;
  }
  for (uint32_t Node = 0; Node < P.numNodes(); ++Node)
    Size[Clusters.find(Node)] += P.Sizes[Node];

  std::vector<uint32_t> Roots{Clusters.find(0)};
  BitVector Seen(P.numNodes());
  Seen.set(Roots.front());
  std::map<int, std::vector<uint32_t>, std::greater<>> Tiers;
  for (uint32_t Node = 1; Node < P.numNodes(); ++Node) {
    uint32_t Root = Clusters.find(Node);
    if (Seen[Root])
      continue;
    Seen.set(Root);
    int Tier =
        Heat[Root] ? std::ilogb(density(Heat[Root], Size[Root])) : INT_MIN;
    Tiers[Tier].push_back(Root);
  }
  for (const auto &[Tier, Members] : Tiers)
    Roots.insert(Roots.end(), Members.begin(), Members.end());
  return Roots;
}

Clustering layline::findClusters(const Problem &P) {
  Sets Clusters = growClusters(P);
  Clustering Result{Order(P.numNodes()), {}};
  std::vector<uint32_t> Slot(P.numNodes());
  uint32_t NextSlot = 0;
  for (uint32_t Root : rankClusters(P, Clusters)) {
    Slot[Root] = NextSlot;
    NextSlot += Result.Lengths.emplace_back(Clusters.size(Root));
  }
  for (uint32_t Node = 0; Node < P.numNodes(); ++Node)
    Result.Nodes[Slot[Clusters.find(Node)]++] = Node;
  return Result;
}
