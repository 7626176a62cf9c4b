//===- Matching.cpp - The heaviest set of fall-throughs -------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Matching.h"
#include "Phases.h"
#include "llvm/ADT/PriorityQueue.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace layline;

static constexpr uint32_t None = UINT32_MAX;

namespace {
/// The Hungarian method on a sparse graph. It keeps a price on each source and
/// target such that no pair weighs more than its two prices. In the end matched
/// pairs weigh exactly that, and whatever is unmatched is free.
class Matcher {
public:
  explicit Matcher(uint32_t NumNodes) : Sources(NumNodes), Targets(NumNodes) {}

  /// \p Own has all the pairs of one source.
  void addSource(ArrayRef<Pairing> Own);
  SmallVector<Pairing, 32> chosen() const;

  /// The pairs looked at so far.
  uint64_t Steps = 0;

private:
  struct Source {
    ArrayRef<Pairing> Pairs;
    double Price = 0;
    const Pairing *Chosen = nullptr;
  };
  struct Target {
    double Price = 0;
    uint32_t Mate = None;
    /// The pair by which the current search reached it.
    const Pairing *Via = nullptr;
  };
  /// The last step of a path: Src takes a pair, or else goes without.
  struct Step {
    bool operator<(const Step &Other) const {
      return std::tie(Cost, Src, Dst) >
             std::tie(Other.Cost, Other.Src, Other.Dst);
    }

    double Cost;
    uint32_t Src, Dst;
    const Pairing *Pair;
  };

  void expand(uint32_t Src, double Cost);

  SmallVector<Source, 32> Sources;
  SmallVector<Target, 32> Targets;
  PriorityQueue<Step, SmallVector<Step, 16>> Queue;
};
} // namespace

void Matcher::expand(uint32_t Src, double Cost) {
  Steps += Sources[Src].Pairs.size();
  Cost += Sources[Src].Price;
  Queue.push({Cost, Src, None, nullptr});
  for (const Pairing &Pair : Sources[Src].Pairs)
    Queue.push(
        {Cost + Targets[Pair.Dst].Price - Pair.Weight, Src, Pair.Dst, &Pair});
}

/// Finds the cheapest alternating path from the new source that ends at a free
/// target or by leaving a source unmatched, and flips it.
void Matcher::addSource(ArrayRef<Pairing> Own) {
  uint32_t Root = Own.front().Src;
  Sources[Root].Pairs = Own;
  for (const Pairing &Pair : Own)
    Sources[Root].Price =
        std::max(Sources[Root].Price, Pair.Weight - Targets[Pair.Dst].Price);

  SmallVector<std::pair<uint32_t, double>, 8> Reached;
  Queue.clear();
  expand(Root, 0);
  Step Last = Queue.top();
  for (; Last.Pair && Targets[Last.Dst].Mate != None; Last = Queue.top()) {
    Queue.pop();
    if (Target &To = Targets[Last.Dst]; !To.Via) {
      To.Via = Last.Pair;
      Reached.emplace_back(Last.Dst, Last.Cost);
      expand(To.Mate, Last.Cost);
    }
  }

  Sources[Root].Price -= Last.Cost;
  for (auto [Dst, Cost] : Reached) {
    Targets[Dst].Price += Last.Cost - Cost;
    Sources[Targets[Dst].Mate].Price -= Last.Cost - Cost;
  }
  const Pairing *Pair = Last.Pair;
  for (uint32_t Src = Last.Src;; Src = Pair->Src) {
    if (Pair)
      Targets[Pair->Dst].Mate = Src;
    std::swap(Sources[Src].Chosen, Pair);
    if (Src == Root)
      break;
    Pair = Targets[Pair->Dst].Via;
  }
  for (auto [Dst, Cost] : Reached)
    Targets[Dst].Via = nullptr;
}

SmallVector<Pairing, 32> Matcher::chosen() const {
  SmallVector<Pairing, 32> Result;
  for (const Source &Each : Sources)
    if (Each.Chosen)
      Result.push_back(*Each.Chosen);
  return Result;
}

SmallVector<Pairing, 32> layline::heaviestMatching(uint32_t NumNodes,
                                                   ArrayRef<Pairing> Pairs,
                                                   uint64_t MaxSteps) {
  Matcher M(NumNodes);
  while (!Pairs.empty() && M.Steps < MaxSteps) {
    ArrayRef<Pairing> Own = Pairs.take_while(
        [&](const Pairing &Each) { return Each.Src == Pairs.front().Src; });
    M.addSource(Own);
    Pairs = Pairs.drop_front(Own.size());
  }
  return M.chosen();
}

Order layline::followMatching(const Problem &P) {
  SmallVector<int64_t, 32> Heat(P.numNodes());
  for (const Arc &A : P.Arcs) {
    Heat[A.Src] += A.Count;
    Heat[A.Dst] += A.Count;
  }
  auto DensityOf = [&](uint32_t Node) {
    return density(Heat[Node], P.Sizes[Node]);
  };
  SmallVector<Pairing, 48> Pairs;
  for (uint32_t Node = 0; Node < P.numNodes(); ++Node)
    for (uint32_t I : P.arcsAt(Node))
      if (const Arc &A = P.Arcs[I]; A.Src == Node && A.Dst != 0 &&
                                    mayJoin(DensityOf(A.Src), DensityOf(A.Dst)))
        Pairs.push_back({A.Src, A.Dst, double(P.bond(A))});
  // The worst graphs would take quadratic time.
  constexpr uint64_t StepsPerPair = 16;
  SmallVector<Pairing, 32> Chosen =
      heaviestMatching(P.numNodes(), Pairs, StepsPerPair * Pairs.size());
  SmallVector<const Pairing *, 32> Into(P.numNodes());
  SmallVector<uint32_t, 32> Next(P.numNodes(), None);
  for (const Pairing &Pair : Chosen) {
    Into[Pair.Dst] = &Pair;
    Next[Pair.Src] = Pair.Dst;
  }

  // A cycle is opened at its lightest pair.
  auto StartOfPath = [&](uint32_t Node) {
    uint32_t Lightest = Node, At = Node;
    while (Into[At]) {
      if (Into[At]->Weight < Into[Lightest]->Weight)
        Lightest = At;
      At = Into[At]->Src;
      if (At == Node)
        return Lightest;
    }
    return At;
  };
  SmallVector<std::pair<double, uint32_t>, 16> Paths;
  SmallVector<bool, 32> IsSeen(P.numNodes());
  for (uint32_t Node = 0; Node < P.numNodes(); ++Node) {
    if (IsSeen[Node])
      continue;
    uint32_t Start = StartOfPath(Node);
    if (Into[Start])
      Next[Into[Start]->Src] = None;
    int64_t AllHeat = 0, Size = 0;
    for (uint32_t At = Start; At != None; At = Next[At]) {
      IsSeen[At] = true;
      AllHeat += Heat[At];
      Size += P.Sizes[At];
    }
    Paths.emplace_back(-density(AllHeat, Size), Start);
  }

  sort(drop_begin(Paths));
  Order Nodes;
  Nodes.reserve(P.numNodes());
  for (uint32_t Start : make_second_range(Paths))
    for (uint32_t At = Start; At != None; At = Next[At])
      Nodes.push_back(At);
  return Nodes;
}
