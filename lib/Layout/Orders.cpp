//===- Orders.cpp - Orders that need no graph -----------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Layout/Random.h"
#include "layline/Layout/Solver.h"
#include <numeric>

using namespace layline;

Order layline::identityOrder(uint32_t NumNodes) {
  Order Nodes(NumNodes);
  std::iota(Nodes.begin(), Nodes.end(), 0);
  return Nodes;
}

Order layline::shuffledOrder(uint32_t NumNodes, uint64_t Seed) {
  // std::shuffle differs between standard libraries.
  Order Nodes = identityOrder(NumNodes);
  Random Rng(Seed);
  for (uint32_t I = 2; I < NumNodes; ++I)
    std::swap(Nodes[I], Nodes[1 + Rng.below(I)]);
  return Nodes;
}
