//===- Score.cpp - How good an order is -----------------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Layout/Score.h"
#include "Checks.h"
#include "llvm/ADT/SmallVector.h"
#include <algorithm>

using namespace llvm;
using namespace layline;

static double fade(double Weight, int64_t Distance, int64_t Limit) {
  return Distance < Limit ? Weight * (Limit - Distance) / Limit : 0;
}

double ScoreModel::weight(EdgeKind Kind, int64_t Gap) const {
  if (Gap < 0)
    return fade(BackwardWeight, -Gap, BackwardDistance);
  if (Gap > 0 || Kind == EdgeKind::JumpOnly)
    return fade(ForwardWeight, Gap, ForwardDistance);
  return Kind == EdgeKind::Conditional ? ConditionalFallThroughWeight
                                       : UnconditionalFallThroughWeight;
}

int64_t ScoreModel::clampSize(uint64_t Size) const {
  return std::min<uint64_t>(Size,
                            std::max(ForwardDistance, BackwardDistance) + 1);
}

double layline::score(const FlowGraph &Graph, ArrayRef<uint32_t> Nodes,
                      const ScoreModel &Model) {
  requireValid(Graph, Model);
  const char *NoPermutation = "the order is not a permutation of the nodes";
  if (Nodes.size() != Graph.Sizes.size())
    reportFatalUsageError(NoPermutation);

  SmallVector<int64_t, 64> Start(Nodes.size(), -1);
  int64_t Address = 0;
  for (uint32_t Node : Nodes) {
    if (Node >= Start.size() || Start[Node] >= 0)
      reportFatalUsageError(NoPermutation);
    Start[Node] = Address;
    Address += Model.clampSize(Graph.Sizes[Node]);
  }

  double Total = 0;
  for (const FlowEdge &E : Graph.Edges) {
    int64_t SrcEnd = Start[E.Src] + Model.clampSize(Graph.Sizes[E.Src]);
    Total += E.Count * Model.weight(E.Kind, Start[E.Dst] - SrcEnd);
  }
  return Total;
}
