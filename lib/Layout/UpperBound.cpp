//===- UpperBound.cpp - A score that no order exceeds ---------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Every edge is granted the most it can earn as a jump. What falling through
// adds is at most the heaviest matching. The bound is loose where that has
// cycles, and where jumps compete for room.
//
//===----------------------------------------------------------------------===//

#include "Checks.h"
#include "Matching.h"
#include "layline/Layout/Score.h"
#include "llvm/ADT/STLExtras.h"
#include <map>

using namespace llvm;
using namespace layline;

double layline::scoreUpperBound(const FlowGraph &Graph,
                                const ScoreModel &Model) {
  requireValid(Graph, Model);
  double Bound = 0;
  std::map<std::pair<uint32_t, uint32_t>, double> Extra;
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
      Extra[{E.Src, E.Dst}] += Added;
  }
  std::vector<Pairing> Pairs;
  Pairs.reserve(Extra.size());
  for (auto [Ends, Weight] : Extra)
    Pairs.push_back({Ends.first, Ends.second, Weight});
  for (const Pairing &Pair : heaviestMatching(Graph.Sizes.size(), Pairs))
    Bound += Pair.Weight;
  return Bound;
}
