//===- SyntheticGraphs.cpp - Graphs of any size ---------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Sizes and counts are random, so that the incoming order is a poor one and the
// hottest edges are scattered over the whole graph.
//
//===----------------------------------------------------------------------===//

#include "Graphs.h"
#include <random>

using namespace llvm;
using namespace layline;

namespace {

class Builder {
public:
  // NOLINTNEXTLINE(bugprone-random-generator-seed): runs must be comparable.
  explicit Builder(uint32_t NumNodes) {
    for (uint32_t I = 0; I < NumNodes; ++I)
      Input.Sizes.push_back(between(2, 40));
    Input.Counts.resize(NumNodes);
  }

  uint64_t between(uint64_t Low, uint64_t High) {
    return Low + Rng() % (High - Low + 1);
  }

  void edge(uint32_t Src, uint32_t Dst, uint64_t Count) {
    Input.Edges.push_back({Src, Dst, Count});
    Input.Counts[Dst] += Count;
  }

  LayoutInput take() { return std::move(Input); }

private:
  std::mt19937 Rng;
  LayoutInput Input;
};

} // namespace

static LayoutInput diamonds(uint32_t NumNodes) {
  constexpr uint64_t Flow = 10000;
  Builder B(NumNodes);
  for (uint32_t Top = 0; Top + 3 < NumNodes; Top += 3) {
    uint64_t Left = B.between(1, Flow - 1);
    B.edge(Top, Top + 1, Left);
    B.edge(Top, Top + 2, Flow - Left);
    B.edge(Top + 1, Top + 3, Left);
    B.edge(Top + 2, Top + 3, Flow - Left);
  }
  return B.take();
}

/// One switch in a loop, with every other node as a case.
static LayoutInput hugeSwitch(uint32_t NumNodes) {
  Builder B(NumNodes);
  uint32_t Latch = NumNodes - 1;
  uint64_t Total = 0;
  B.edge(0, 1, 1);
  for (uint32_t Case = 2; Case < Latch; ++Case) {
    uint64_t Count = B.between(1, 10000);
    B.edge(1, Case, Count);
    B.edge(Case, Latch, Count);
    Total += Count;
  }
  B.edge(Latch, 1, Total);
  return B.take();
}

/// One nest: the headers from the outside in, then the latches back out.
static LayoutInput loopNest(uint32_t NumNodes) {
  Builder B(NumNodes);
  uint64_t Flow = 1000;
  for (uint32_t Header = 1, Latch = NumNodes - 2; Header < Latch;
       ++Header, --Latch) {
    uint64_t Repeats = B.between(1, 1000);
    B.edge(Header - 1, Header, Flow);
    B.edge(Latch, Header, Repeats);
    B.edge(Latch, Latch + 1, Flow);
    Flow += Repeats;
    if (Header + 1 == Latch)
      B.edge(Header, Latch, Flow);
  }
  return B.take();
}

/// A state machine: each node goes on to the next, or to any other.
static LayoutInput irreducible(uint32_t NumNodes) {
  Builder B(NumNodes);
  for (uint32_t Node = 0; Node + 1 < NumNodes; ++Node) {
    B.edge(Node, Node + 1, B.between(1, 10000));
    uint32_t Target = B.between(1, NumNodes - 1);
    B.edge(Node, Target, B.between(1, 10000));
  }
  return B.take();
}

/// Fills the nodes between \p First and \p Last with statements that \p Flow
/// runs through. Half of the conditions are lopsided, as in real code.
static void addStatements(Builder &B, uint32_t First, uint32_t Last,
                          uint64_t Flow) {
  constexpr uint64_t MaxFlow = uint64_t(1) << 40;
  while (Last - First >= 4) {
    uint64_t Longest = B.between(0, 19) ? 12 : 400;
    uint32_t Next =
        First + B.between(3, std::min<uint64_t>(Last - First, Longest));
    uint64_t Share = B.between(0, 1) ? B.between(1, 99) : B.between(1, 5);
    uint64_t Some = Flow * (B.between(0, 1) ? Share : 100 - Share) / 100;
    auto AddBody = [&](uint32_t Begin, uint32_t End, uint64_t Runs) {
      B.edge(First, Begin, Runs);
      addStatements(B, Begin, End, Runs);
      B.edge(End, Next, Runs);
    };
    if (uint64_t Kind = B.between(0, 9); Kind < 6) {
      AddBody(First + 1, Next - 1, Some);
      B.edge(First, Next, Flow - Some);
    } else if (Kind < 9 || Flow > MaxFlow) {
      uint32_t Else = B.between(First + 2, Next - 1);
      AddBody(First + 1, Else - 1, Some);
      AddBody(Else, Next - 1, Flow - Some);
    } else {
      uint64_t Repeats = Flow * B.between(1, 20);
      B.edge(First, First + 1, Flow);
      addStatements(B, First + 1, Next - 1, Flow + Repeats);
      B.edge(Next - 1, First + 1, Repeats);
      B.edge(Next - 1, Next, Flow);
    }
    First = Next;
  }
  for (; First < Last; ++First)
    B.edge(First, First + 1, Flow);
}

/// Nested conditions and loops, as generated or much inlined code has.
static LayoutInput structured(uint32_t NumNodes) {
  Builder B(NumNodes);
  addStatements(B, 0, NumNodes - 1, 1'000'000);
  return B.take();
}

ArrayRef<Family> layline::syntheticFamilies() {
  static constexpr Family Families[] = {{"diamonds", diamonds},
                                        {"switch", hugeSwitch},
                                        {"loops", loopNest},
                                        {"irreducible", irreducible},
                                        {"structured", structured}};
  return Families;
}
