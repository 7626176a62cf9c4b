//===- UpperBound.cpp - A score that no order exceeds ---------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Every edge is granted the most it can earn as a jump. A node falls into at
// most one node and is fallen into by at most one, so what falling through adds
// is at most a maximum-weight matching of sources to targets. The bound is
// loose where that matching has cycles and where jumps compete for room.
//
//===----------------------------------------------------------------------===//

#include "Checks.h"
#include "layline/Layout/Score.h"
#include "llvm/ADT/STLExtras.h"
#include <map>
#include <queue>
#include <tuple>

using namespace llvm;
using namespace layline;

namespace {

/// For each source, the weight of matching it to each of its targets.
using Weights = std::vector<std::map<uint32_t, double>>;

/// The Hungarian method on a sparse graph. It keeps a price on each source and
/// target such that no pair weighs more than its two prices. In the end matched
/// pairs weigh exactly that, and whatever is unmatched is free.
class Matcher {
public:
  explicit Matcher(const Weights &Pairs)
      : Pairs(Pairs), Sources(Pairs.size()), Targets(Pairs.size()) {}

  double maximumWeight() {
    for (uint32_t Src = 0; Src < Pairs.size(); ++Src)
      addSource(Src);
    double Total = 0;
    for (const auto &[Src, Dst] : zip(Sources, Targets))
      Total += Src.Price + Dst.Price;
    return Total;
  }

private:
  static constexpr uint32_t None = UINT32_MAX;

  struct Vertex {
    double Price = 0;
    uint32_t Mate = None;
    /// For a target, the source from which the current search reached it.
    uint32_t Parent = None;
  };

  void addSource(uint32_t Root);

  const Weights &Pairs;
  std::vector<Vertex> Sources, Targets;
};

} // namespace

/// Finds the cheapest alternating path from \p Root that ends at a free target
/// or by leaving a source unmatched, and flips it.
void Matcher::addSource(uint32_t Root) {
  for (auto [Dst, Weight] : Pairs[Root])
    Sources[Root].Price =
        std::max(Sources[Root].Price, Weight - Targets[Dst].Price);

  using Step = std::tuple<double, uint32_t, uint32_t>;
  std::priority_queue<Step, std::vector<Step>, std::greater<>> Queue;
  auto Expand = [&](uint32_t Src, double Cost) {
    Cost += Sources[Src].Price;
    Queue.emplace(Cost, Src, None);
    for (auto [Dst, Weight] : Pairs[Src])
      Queue.emplace(Cost + Targets[Dst].Price - Weight, Src, Dst);
  };

  std::vector<std::pair<uint32_t, double>> Reached;
  Expand(Root, 0);
  for (;;) {
    auto [Cost, Src, Dst] = Queue.top();
    if (Dst == None || Targets[Dst].Mate == None)
      break;
    Queue.pop();
    if (Targets[Dst].Parent != None)
      continue;
    Targets[Dst].Parent = Src;
    Reached.emplace_back(Dst, Cost);
    Expand(Targets[Dst].Mate, Cost);
  }

  auto [PathCost, Src, Dst] = Queue.top();
  Sources[Root].Price -= PathCost;
  for (auto [Target, Cost] : Reached) {
    Targets[Target].Price += PathCost - Cost;
    Sources[Targets[Target].Mate].Price -= PathCost - Cost;
  }
  for (;;) {
    if (Dst != None)
      Targets[Dst].Mate = Src;
    std::swap(Sources[Src].Mate, Dst);
    if (Src == Root)
      break;
    Src = Targets[Dst].Parent;
  }
  for (auto [Target, Cost] : Reached)
    Targets[Target].Parent = None;
}

double layline::scoreUpperBound(const FlowGraph &Graph,
                                const ScoreModel &Model) {
  requireValid(Graph, Model);
  double Bound = 0;
  Weights Extra(Graph.Sizes.size());
  for (const FlowEdge &E : Graph.Edges) {
    int64_t SrcSize = Model.clampSize(Graph.Sizes[E.Src]);
    int64_t DstSize = Model.clampSize(Graph.Sizes[E.Dst]);
    if (E.Src == E.Dst) {
      Bound += E.Count * Model.weight(E.Kind, -SrcSize);
      continue;
    }
    // A backward jump spans both of its ends, and nothing precedes the entry.
    double Jump =
        Model.weight(E.Kind, -std::max<int64_t>(SrcSize + DstSize, 1));
    if (E.Dst != 0)
      Jump = std::max(Jump, Model.weight(E.Kind, 1));
    Bound += E.Count * Jump;

    double Added = E.Count * std::max(Model.weight(E.Kind, 0) - Jump, 0.0);
    // Empty nodes share an address, so they do not compete for a neighbour.
    if (SrcSize == 0 || DstSize == 0)
      Bound += Added;
    else if (E.Dst != 0)
      Extra[E.Src][E.Dst] += Added;
  }
  return Bound + Matcher(Extra).maximumWeight();
}
