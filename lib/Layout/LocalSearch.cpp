//===- LocalSearch.cpp - Improve an order by moving segments --------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The only move swaps two adjacent segments, so it cuts the order in three
// places. To make a jump from A to D fall through:
//
//   A | B C | D E | F   =>   A | D E | B C | F
//
// The search takes each jump, hottest first, and picks two of the cuts so that
// the jump falls through or gets shorter. For the third it tries those that
// make another fall-through, and the nearest that break no strong bond.
//
//===----------------------------------------------------------------------===//

#include "Arrangement.h"
#include "Phases.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallBitVector.h"

using namespace llvm;
using namespace layline;

namespace {

/// How many of a node's arcs are looked at. A switch has too many for all.
constexpr unsigned MaxArcsPerNode = 4;

/// A big function is searched a window at a time. A margin on either side stays
/// in place, but its arcs count.
constexpr uint32_t Window = 512, Margin = 128;

struct BestMove {
  int64_t Gain = 0;
  std::optional<Move> Best;
};

/// Two cuts of a move, whose aim is that the node after cut Right follows the
/// node before cut Left.
struct Joint {
  uint32_t Left, Right;
  /// The bond that this makes.
  int64_t Bond;

  /// The move that does so with a cut at \p Third, if there is one.
  std::optional<Move> moveWith(uint32_t Third) const {
    Move M = Left > Right   ? Move{Right, Third, Left}
             : Third < Left ? Move{Third, Left, Right}
                            : Move{Left, Right, Third};
    if (M.First < M.Middle && M.Middle < M.Last)
      return M;
    return std::nullopt;
  }
};

class Search {
public:
  /// Only the nodes at the positions [Begin, End) move.
  Search(const Problem &P, ArrayRef<uint32_t> Nodes, uint32_t Begin,
         uint32_t End, const SearchLimits &Limits);
  ArrayRef<uint32_t> run();

private:
  /// Cuts, each with the bonds that it makes as the third of a move.
  using CutList = SmallVector<std::pair<uint32_t, int64_t>, 2 * MaxArcsPerNode>;

  bool mayCut(uint32_t Cut) const { return Cut >= Begin && Cut <= End; }
  ArrayRef<uint32_t> hottestArcsAt(uint32_t Node) const {
    return P.arcsAt(Node).take_front(MaxArcsPerNode);
  }
  void shorten(const Arc &A, BestMove &C);
  void join(Joint J, int64_t Tolerance, BestMove &C);
  CutList findThirdCuts(Joint J) const;
  void make(Move M);

  const Problem &P;
  const SearchLimits &Limits;
  Arrangement Layout;
  uint32_t Begin, End;
  /// A bit for each arc that is hot enough to start a move, set if its
  /// surroundings changed since it was last tried.
  SmallBitVector Pending;
};

} // namespace

Search::Search(const Problem &P, ArrayRef<uint32_t> Nodes, uint32_t Begin,
               uint32_t End, const SearchLimits &Limits)
    : P(P), Limits(Limits), Layout(P, Nodes), Begin(Begin), End(End) {
  int64_t Total = 0;
  for (const Arc &A : P.Arcs)
    Total += A.FallThrough;
  auto IsHot = [&](const Arc &A) {
    return A.FallThrough > Total >> Limits.ColdShift;
  };
  Pending.resize(partition_point(P.Arcs, IsHot) - P.Arcs.begin(), true);
}

ArrayRef<uint32_t> Search::run() {
  uint64_t Budget = uint64_t(Limits.StepsPerNode) * (End - Begin);
  for (int I = Pending.find_first(); I >= 0 && Layout.Steps < Budget;) {
    Pending.reset(I);
    if (!Layout.fallsThrough(I)) {
      const Arc &A = P.Arcs[I];
      BestMove C;
      join({Layout.positionOf(A.Src) + 1, Layout.positionOf(A.Dst), P.bond(A)},
           Limits.ShortensJumps ? P.bestJump(A) : 0, C);
      if (!C.Best && Limits.ShortensJumps)
        shorten(A, C);
      if (C.Best)
        make(*C.Best);
    }
    I = Pending.find_next(I);
    if (I < 0)
      I = Pending.find_first();
  }
  return Layout.nodes();
}

/// Tries to put the runs of fall-throughs at the two ends of \p A side by side.
void Search::shorten(const Arc &A, BestMove &C) {
  int64_t Tolerance = P.bestJump(A);
  auto RunAround = [&](uint32_t Node) {
    uint32_t First = Layout.positionOf(Node), Last = First + 1;
    while (Layout.bondAt(First) > Tolerance)
      --First;
    while (Layout.bondAt(Last) > Tolerance)
      ++Last;
    return std::pair(First, Last);
  };
  auto [SrcFirst, SrcLast] = RunAround(A.Src);
  auto [DstFirst, DstLast] = RunAround(A.Dst);
  if (SrcFirst == DstFirst)
    return;
  join({SrcLast, DstFirst, 0}, Tolerance, C);
  join({DstLast, SrcFirst, 0}, Tolerance, C);
}

/// Tries moves that make \p J. A move is scored in full only if it loses less
/// than \p Tolerance in bonds, a loss that shorter jumps may make up for.
void Search::join(Joint J, int64_t Tolerance, BestMove &C) {
  if (J.Left == J.Right || !mayCut(J.Left) || !mayCut(J.Right))
    return;
  int64_t Slack =
      Tolerance + J.Bond - Layout.bondAt(J.Left) - Layout.bondAt(J.Right);
  auto Try = [&](uint32_t Third, int64_t MoreBonds) {
    ++Layout.Steps;
    if (Slack + MoreBonds - Layout.bondAt(Third) <= C.Gain)
      return false;
    std::optional<Move> M = J.moveWith(Third);
    if (!M || !mayCut(Third))
      return false;
    std::optional<int64_t> Gain = Layout.gain(*M, J.Bond + MoreBonds, C.Gain);
    if (Gain && *Gain > C.Gain)
      C = {*Gain, M};
    return true;
  };
  auto TryNearest = [&](uint32_t From, int Direction, int Range) {
    unsigned NumPriced = 0;
    for (int I = 1; I <= Range && NumPriced < Limits.NearestCuts; ++I)
      NumPriced += Try(From + I * Direction, 0);
  };

  for (auto [Cut, Bonds] : findThirdCuts(J))
    Try(Cut, Bonds);
  if (Slack <= C.Gain)
    return;
  if (J.Left < J.Right) {
    TryNearest(J.Right, 1, End - J.Right);
    TryNearest(J.Left, -1, J.Left - Begin);
    // What lies between may be cold code that belongs at the end.
    Try(End, 0);
  } else {
    uint32_t Inside = J.Left - J.Right - 1;
    TryNearest(J.Right, 1, Inside / 2);
    TryNearest(J.Left, -1, Inside - Inside / 2);
  }
}

/// Making \p J separates two other nodes from their layout neighbours. Finds
/// the third cuts that let those nodes fall through, or be fallen into, again.
Search::CutList Search::findThirdCuts(Joint J) const {
  CutList Cuts;
  auto Add = [&](uint32_t Cut, const Arc &A) {
    for (auto &[Known, Bonds] : Cuts)
      if (Known == Cut) {
        Bonds += P.bond(A);
        return;
      }
    Cuts.emplace_back(Cut, P.bond(A));
  };
  ArrayRef<uint32_t> Nodes = Layout.nodes();
  if (J.Left < Nodes.size())
    for (uint32_t I : hottestArcsAt(Nodes[J.Left]))
      if (const Arc &A = P.Arcs[I]; A.Dst == Nodes[J.Left])
        Add(Layout.positionOf(A.Src) + 1, A);
  for (uint32_t I : hottestArcsAt(Nodes[J.Right - 1]))
    if (const Arc &A = P.Arcs[I]; A.Src == Nodes[J.Right - 1])
      Add(Layout.positionOf(A.Dst), A);
  return Cuts;
}

void Search::make(Move M) {
  for (uint32_t Cut : {M.First, M.Middle, M.Last})
    for (uint32_t Node : Layout.nodes().drop_front(Cut - 1).take_front(2))
      for (uint32_t I : hottestArcsAt(Node))
        if (I < Pending.size())
          Pending.set(I);
  Layout.apply(M);
}

/// Marks the positions at which a jump starts that could fit in one window.
static BitVector findNearJumps(const Problem &P, ArrayRef<uint32_t> Nodes,
                               MutableArrayRef<uint32_t> Positions) {
  for (uint32_t At = 0; At < Nodes.size(); ++At)
    Positions[Nodes[At]] = At;
  BitVector Starts(Nodes.size());
  for (const Arc &A : P.Arcs) {
    int64_t Span = int64_t(Positions[A.Dst]) - Positions[A.Src];
    if (Span != 1 && std::abs(Span) < Window + Margin)
      Starts.set(Positions[A.Src]);
  }
  return Starts;
}

void layline::improveLocally(const Problem &P, MutableArrayRef<uint32_t> Nodes,
                             const SearchLimits &Limits) {
  uint32_t NumNodes = Nodes.size();
  if (NumNodes <= Window + 2 * Margin) {
    copy(Search(P, Nodes, 1, NumNodes, Limits).run(), Nodes.begin());
    return;
  }

  std::vector<uint32_t> Scratch(NumNodes);
  BitVector NearJumps = findNearJumps(P, Nodes, Scratch);
  for (uint32_t Begin = 1; Begin < NumNodes; Begin += Window - Margin) {
    uint32_t End = std::min(Begin + Window, NumNodes);
    if (NearJumps.find_first_in(Begin, End) < 0)
      continue;
    uint32_t First = Begin - std::min(Begin, Margin);
    MutableArrayRef<uint32_t> Slice =
        Nodes.slice(First, std::min(End + Margin, NumNodes) - First);
    Problem Part(P, Slice, Scratch);
    Search S(Part, identityOrder(Slice.size()), Begin - First, End - First,
             Limits);
    permute(Slice, S.run());
  }
}
