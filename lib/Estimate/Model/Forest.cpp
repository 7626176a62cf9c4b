//===- Forest.cpp - Boosted trees over a row of bytes ---------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Estimate/Model/Forest.h"
#include "llvm/Support/Endian.h"

using namespace llvm;
using namespace llvm::support;
using namespace layline;

static constexpr unsigned TreeDepth = 7, NumLeaves = 1 << TreeDepth;
/// Logits are integers in these units, so that sums are exact.
static constexpr double LogitScale = 2048;

/// A complete binary tree, stored level by level, so a walk needs no branch.
struct Forest::Tree {
  /// Goes right if the column's value is from Low to Low + Span.
  struct Node {
    ulittle16_t Column;
    uint8_t Low, Span;
  };
  Node Nodes[NumLeaves - 1];
  little16_t Leaves[NumLeaves];
};

Forest::Forest(ArrayRef<uint8_t> &File, size_t NumTrees)
    : Trees(takeRecords<Tree>(File, NumTrees)) {}

/// Approximates e^x as (1 + x/n)^n. std::exp rounds differently on each host.
static double portableExp(double X) {
  constexpr unsigned Squarings = 12;
  double Result = 1 + X / (1 << Squarings);
  for (unsigned I = 0; I < Squarings; ++I)
    Result *= Result;
  return Result;
}

double Forest::odds(ArrayRef<uint8_t> Row) const {
  int Logit = 0;
  for (const Tree &T : Trees) {
    unsigned At = 0;
    for (unsigned Level = 0; Level < TreeDepth; ++Level) {
      const Tree::Node &N = T.Nodes[At];
      At = 2 * At + 1 + (static_cast<uint8_t>(Row[N.Column] - N.Low) <= N.Span);
    }
    Logit += T.Leaves[At - (NumLeaves - 1)];
  }
  return portableExp(Logit / LogitScale);
}
