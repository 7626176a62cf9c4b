//===- Solver.cpp - Find an order with a high score -----------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Layout/Solver.h"
#include "ChainMerging.h"
#include "Checks.h"

using namespace layline;

Order layline::solveLayout(const FlowGraph &Graph,
                           const SolverOptions &Options) {
  requireValid(Graph, Options.Model);
  Order Incoming = identityOrder(Graph.Sizes.size());
  if (Incoming.size() <= 2)
    return Incoming;

  Problem P(Graph, Options.Model);
  Order Best = mergeChains(P, Options.SplitThreshold);
  // The integers see exact ties, and the real score sees what they rounded off.
  if (P.score(Best) > P.score(Incoming) &&
      score(Graph, Best, Options.Model) > score(Graph, Incoming, Options.Model))
    return Best;
  return Incoming;
}
