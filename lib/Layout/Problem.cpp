//===- Problem.cpp - A graph and a score model, in integers ---------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Problem.h"
#include "llvm/ADT/STLExtras.h"
#include <cmath>
#include <numeric>
#include <tuple>

using namespace llvm;
using namespace layline;

// Weights stay below 2^22 and the counts sum to about 2^38 at most, which
// leaves room to add a few scores in 63 bits. Any multiple of 51200 makes
// LLVM's weights and slopes exact.
constexpr double WeightUnit = 51200 * 64;
constexpr int CountBits = 38;

/// The least power of two that exceeds \p Value, as its exponent.
static int exponentAbove(double Value) {
  int Exponent;
  std::frexp(Value, &Exponent);
  return Exponent;
}

static Ramp makeRamp(double Peak, int64_t Distance) {
  return {Distance ? std::llround(Peak / Distance) : 0, Distance};
}

/// Returns the right shift that makes the sum of the counts fit in CountBits.
static int countShift(const FlowGraph &Graph) {
  double Total = 0;
  for (const FlowEdge &E : Graph.Edges)
    if (E.Src != E.Dst)
      Total += E.Count;
  return std::max(exponentAbove(Total) - CountBits, 0);
}

Problem::Problem(const FlowGraph &Graph, const ScoreModel &Model) {
  int Exponent = exponentAbove(std::max(
      {Model.ConditionalFallThroughWeight, Model.UnconditionalFallThroughWeight,
       Model.ForwardWeight, Model.BackwardWeight}));
  auto Scale = [&](double Weight) {
    return WeightUnit * std::ldexp(Weight, -Exponent);
  };
  Forward = makeRamp(Scale(Model.ForwardWeight), Model.ForwardDistance);
  Backward = makeRamp(Scale(Model.BackwardWeight), Model.BackwardDistance);
  // Indexed by EdgeKind.
  const int64_t FallThroughWeight[] = {
      std::llround(Scale(Model.ConditionalFallThroughWeight)),
      std::llround(Scale(Model.UnconditionalFallThroughWeight)),
      Forward.peak()};

  Sizes.reserve(Graph.Sizes.size());
  for (uint64_t Size : Graph.Sizes)
    Sizes.push_back(Model.clampSize(Size));

  int Shift = countShift(Graph);
  Arcs.reserve(Graph.Edges.size());
  for (const FlowEdge &E : Graph.Edges) {
    if (E.Src == E.Dst || E.Count == 0)
      continue;
    // Never round to 0: the coldest edges still keep cold blocks together.
    int64_t Count = std::max<uint64_t>(E.Count >> Shift, 1);
    Arcs.push_back(
        {E.Src, E.Dst, Count, Count * FallThroughWeight[unsigned(E.Kind)]});
  }
  combineParallelArcs();
  indexArcs();
}

Problem::Problem(const Problem &Whole, ArrayRef<uint32_t> Nodes,
                 MutableArrayRef<uint32_t> Scratch)
    : Forward(Whole.Forward), Backward(Whole.Backward) {
  for (uint32_t Node : Nodes) {
    Scratch[Node] = Sizes.size();
    Sizes.push_back(Whole.Sizes[Node]);
  }
  for (uint32_t Node : Nodes)
    for (uint32_t I : Whole.arcsAt(Node)) {
      const Arc &A = Whole.Arcs[I];
      if (A.Src != Node)
        continue;
      // Scratch is never cleared, so check that Dst is really among Nodes.
      uint32_t Dst = Scratch[A.Dst];
      if (Dst < Nodes.size() && Nodes[Dst] == A.Dst)
        Arcs.push_back({Scratch[Node], Dst, A.Count, A.FallThrough});
    }
  indexArcs();
}

void Problem::combineParallelArcs() {
  // Callers tend to list the edges of one source together.
  auto BySource = [](const Arc &L, const Arc &R) { return L.Src < R.Src; };
  if (!is_sorted(Arcs, BySource))
    llvm::sort(Arcs, BySource);

  SmallVector<uint32_t, 32> LastInto(numNodes(), UINT32_MAX);
  uint32_t NumKept = 0;
  for (const Arc &A : Arcs) {
    uint32_t &Last = LastInto[A.Dst];
    if (Last < NumKept && Arcs[Last].Src == A.Src) {
      Arcs[Last].Count += A.Count;
      Arcs[Last].FallThrough += A.FallThrough;
    } else {
      Last = NumKept++;
      Arcs[Last] = A;
    }
  }
  Arcs.truncate(NumKept);
}

void Problem::indexArcs() {
  // Among equals, the fall-throughs of the incoming order go first.
  llvm::sort(Arcs, [](const Arc &L, const Arc &R) {
    if (L.FallThrough != R.FallThrough)
      return L.FallThrough > R.FallThrough;
    return std::tuple(L.Dst != L.Src + 1, L.Src, L.Dst) <
           std::tuple(R.Dst != R.Src + 1, R.Src, R.Dst);
  });

  FirstIncident.assign(numNodes() + 1, 0);
  for (const Arc &A : Arcs) {
    ++FirstIncident[A.Src];
    ++FirstIncident[A.Dst];
  }
  std::partial_sum(FirstIncident.begin(), FirstIncident.end(),
                   FirstIncident.begin());
  Incident.resize_for_overwrite(2 * Arcs.size());
  for (uint32_t I = Arcs.size(); I-- > 0;) {
    Incident[--FirstIncident[Arcs[I].Src]] = I;
    Incident[--FirstIncident[Arcs[I].Dst]] = I;
  }
}

int64_t Problem::score(ArrayRef<uint32_t> Nodes) const {
  SmallVector<int64_t, 64> Start;
  Start.resize_for_overwrite(numNodes());
  int64_t Address = 0;
  for (uint32_t Node : Nodes) {
    Start[Node] = Address;
    Address += Sizes[Node];
  }
  int64_t Total = 0;
  for (const Arc &A : Arcs)
    Total += value(A, Start[A.Dst] - Start[A.Src] - Sizes[A.Src]);
  return Total;
}

void layline::permute(MutableArrayRef<uint32_t> Nodes,
                      ArrayRef<uint32_t> OrderOfPart) {
  Order Before = Nodes.vec();
  transform(OrderOfPart, Nodes.begin(), [&](uint32_t N) { return Before[N]; });
}
