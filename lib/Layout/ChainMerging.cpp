//===- ChainMerging.cpp - Build an order greedily -------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The algorithm of Newell and Pupyrev: every node starts as a chain, and the
// two chains that gain most are merged, one of them perhaps split in two.
//
// Here each arc stands for the pair of chains that it joins, and gains are
// computed lazily. An arc is first ranked by what it would earn as a
// fall-through. When its turn comes the real gain is computed, and if that no
// longer leads, the arc is queued again with the gain cached. An arc waits only
// a few times, so the number of gains computed is linear in the graph.
//
//===----------------------------------------------------------------------===//

#include "Phases.h"
#include "llvm/ADT/STLExtras.h"
#include <array>
#include <cmath>
#include <queue>

using namespace llvm;
using namespace layline;

namespace {

constexpr uint32_t None = UINT32_MAX;

/// How often an arc may be queued again before its merge is simply made.
constexpr uint8_t MaxWaits = 2;

/// A merge cuts chain X into X1 and X2. A Form is an order of those and chain
/// Y.
enum Piece : uint8_t { X1, X2, Y };
using Form = std::array<Piece, 3>;
constexpr Form WholeForms[] = {{X1, X2, Y}, {Y, X1, X2}};
constexpr Form SplitForms[] = {
    {X1, Y, X2}, {X2, X1, Y}, {Y, X2, X1}, {X2, Y, X1}};

struct Node {
  /// The address, from an origin that is arbitrary but shared within a chain.
  int64_t Start = 0;
  /// The bond of the arc to Next, if there is one.
  int64_t Bond = 0;
  uint32_t Chain;
  uint32_t Next = None;
};

struct Chain {
  int64_t Size;
  /// The sum of the counts of the arcs at each node.
  int64_t Heat = 0;
  /// What an arc from Tail to Head would earn as a fall-through.
  int64_t Closing = 0;
  uint32_t Head, Tail;
  uint32_t NumNodes = 1;
  /// The sum of the numbers of arcs at each node.
  uint32_t Degree;
  /// The list of the arcs inside the chain, kept while it may be split.
  uint32_t FirstInner = None;
  /// The number of merges made when the chain last changed.
  uint32_t ChangedAt = 0;

  double density() const { return layline::density(Heat, Size); }
};

struct Merge {
  int64_t Gain = 0;
  uint32_t ChainX = None, ChainY = None;
  /// The last node of X1.
  uint32_t Cut = None;
  Form Pieces = {};
};

struct Candidate {
  Merge Best;
  uint32_t ArcIndex;
  /// The number of merges made when Best was computed.
  uint32_t ComputedAt = 0;
  uint8_t Waits = 0;

  bool operator<(const Candidate &Other) const {
    return std::pair(Best.Gain, Other.ArcIndex) <
           std::pair(Other.Best.Gain, ArcIndex);
  }
};

class ChainMerger {
public:
  ChainMerger(const Problem &P, unsigned SplitThreshold, MergeObserver Observe);
  Order run();

private:
  /// What to add to each piece's addresses, given that Y keeps its own.
  using Shifts = std::array<int64_t, 3>;

  int64_t end(uint32_t N) const { return Nodes[N].Start + P.Sizes[N]; }
  int64_t gap(const Arc &A) const { return Nodes[A.Dst].Start - end(A.Src); }
  bool maySplit(const Chain &C) const { return C.NumNodes <= SplitThreshold; }

  void consider(Candidate C, int64_t Rival);
  bool isWorthTrying(const Arc &A) const;
  void findArcsBetween(uint32_t A, uint32_t B);
  Merge bestMerge(uint32_t A, uint32_t B);
  void trySplits(uint32_t ChainX, uint32_t ChainY, Merge &Best) const;
  void tryMerge(Merge M, Merge &Best) const;
  Shifts shifts(const Merge &M) const;
  void apply(const Merge &M);
  void collectInnerArcs(Chain &Into, const Chain &From);
  void appendNodes(uint32_t Head, Order &Result) const;
  Order concatenate() const;

  const Problem &P;
  unsigned SplitThreshold;
  MergeObserver Observe;
  SmallVector<Node, 32> Nodes;
  SmallVector<Chain, 32> Chains;
  /// The position of each node in its chain, also from an arbitrary origin.
  SmallVector<int32_t, 32> Rank;
  SmallVector<uint32_t, 48> NextInner;
  /// The arcs between the two chains last looked at.
  SmallVector<uint32_t, 16> Between;
  std::priority_queue<Candidate, SmallVector<Candidate, 32>> Waiting;
  uint32_t NumMerges = 0;
};

} // namespace

ChainMerger::ChainMerger(const Problem &P, unsigned SplitThreshold,
                         MergeObserver Observe)
    : P(P), SplitThreshold(SplitThreshold), Observe(Observe),
      Nodes(P.numNodes()), Chains(P.numNodes()), Rank(P.numNodes()),
      NextInner(P.Arcs.size(), None) {
  for (uint32_t N = 0; N < P.numNodes(); ++N) {
    Nodes[N].Chain = Chains[N].Head = Chains[N].Tail = N;
    Chains[N].Size = P.Sizes[N];
    Chains[N].Degree = P.arcsAt(N).size();
  }
  for (const Arc &A : P.Arcs) {
    Chains[A.Src].Heat += A.Count;
    Chains[A.Dst].Heat += A.Count;
  }
}

Order ChainMerger::run() {
  uint32_t NextArc = 0;
  auto FreshGain = [&] {
    return NextArc < P.Arcs.size() ? P.Arcs[NextArc].FallThrough : -1;
  };
  auto WaitingGain = [&] {
    return Waiting.empty() ? -1 : Waiting.top().Best.Gain;
  };
  while (NextArc < P.Arcs.size() || !Waiting.empty()) {
    Candidate C{{}, NextArc};
    if (WaitingGain() > FreshGain()) {
      C = Waiting.top();
      Waiting.pop();
    } else {
      ++NextArc;
    }
    consider(C, std::max(FreshGain(), WaitingGain()));
  }
  return concatenate();
}

/// Makes the best merge of the chains that \p C joins, or queues it again if it
/// gains less than \p Rival, the gain of the next candidate.
void ChainMerger::consider(Candidate C, int64_t Rival) {
  const Arc &A = P.Arcs[C.ArcIndex];
  uint32_t From = Nodes[A.Src].Chain, To = Nodes[A.Dst].Chain;
  if (From == To || !isWorthTrying(A))
    return;
  findArcsBetween(From, To);
  if (C.Waits == 0 ||
      std::max(Chains[From].ChangedAt, Chains[To].ChangedAt) > C.ComputedAt) {
    C.Best = bestMerge(From, To);
    C.ComputedAt = NumMerges;
  }
  if (C.Best.Gain <= 0)
    return;
  if (C.Best.Gain < Rival && C.Waits++ < MaxWaits) {
    Waiting.push(C);
    return;
  }
  apply(C.Best);
  if (Observe) {
    Order Merged;
    appendNodes(Chains[C.Best.ChainY].Head, Merged);
    Observe(Merged, A, C.Best.Gain);
  }
}

bool ChainMerger::isWorthTrying(const Arc &A) const {
  // A node deep inside a chain that cannot be split is out of any jump's reach.
  auto IsExposed = [&](uint32_t N) {
    const Chain &C = Chains[Nodes[N].Chain];
    return maySplit(C) || std::min(Nodes[N].Start - Nodes[C.Head].Start,
                                   end(C.Tail) - end(N)) <= P.reach();
  };
  double From = Chains[Nodes[A.Src].Chain].density();
  double To = Chains[Nodes[A.Dst].Chain].density();
  return mayJoin(From, To) && IsExposed(A.Src) && IsExposed(A.Dst);
}

void ChainMerger::findArcsBetween(uint32_t A, uint32_t B) {
  // Walk the chain with fewer arcs: the other may hold a huge switch.
  if (Chains[A].Degree > Chains[B].Degree)
    std::swap(A, B);
  Between.clear();
  for (uint32_t N = Chains[A].Head; N != None; N = Nodes[N].Next)
    for (uint32_t I : P.arcsAt(N))
      if (Nodes[P.Arcs[I].Src ^ P.Arcs[I].Dst ^ N].Chain == B)
        Between.push_back(I);
}

Merge ChainMerger::bestMerge(uint32_t A, uint32_t B) {
  // The nodes of X are the ones that move, so X should be the shorter.
  if (Chains[A].NumNodes > Chains[B].NumNodes)
    std::swap(A, B);
  Merge Best;
  // The first of equal merges wins, so try the incoming order first.
  bool Flip = Chains[A].Head > Chains[B].Head;
  for (bool Index : {Flip, !Flip})
    tryMerge({0, A, B, Chains[A].Tail, WholeForms[Index]}, Best);
  trySplits(A, B, Best);
  trySplits(B, A, Best);
  return Best;
}

void ChainMerger::trySplits(uint32_t ChainX, uint32_t ChainY,
                            Merge &Best) const {
  const Chain &X = Chains[ChainX];
  if (X.NumNodes == 1 || !maySplit(X))
    return;
  // Only an arc at an end of Y can fall through. Few do, so most forms can be
  // ruled out without a look at the addresses.
  const Chain &Other = Chains[ChainY];
  SmallVector<const Arc *, 4> AtEnds;
  int64_t Jumps = 0, Bonds = X.Closing;
  for (uint32_t I : Between) {
    const Arc &A = P.Arcs[I];
    Jumps += P.bestJump(A);
    if (A.Dst == Other.Head || A.Src == Other.Tail) {
      AtEnds.push_back(&A);
      Bonds += std::max<int64_t>(P.bond(A), 0);
    }
  }
  auto BondsAround = [&](uint32_t Before, uint32_t After) {
    int64_t Sum = 0;
    for (const Arc *A : AtEnds)
      Sum += A->Src == Before || A->Dst == After ? P.bond(*A) : 0;
    return Sum;
  };

  for (uint32_t Cut = X.Head; Cut != X.Tail; Cut = Nodes[Cut].Next) {
    int64_t Base = Jumps - Nodes[Cut].Bond;
    if (Base + Bonds <= Best.Gain)
      continue;
    uint32_t Rest = Nodes[Cut].Next;
    const int64_t Made[] = {
        BondsAround(Cut, Rest), BondsAround(Cut, None) + X.Closing,
        BondsAround(None, Rest) + X.Closing, BondsAround(X.Tail, X.Head)};
    for (auto [Pieces, NewBonds] : zip(SplitForms, Made))
      if (Base + NewBonds > Best.Gain)
        tryMerge({0, ChainX, ChainY, Cut, Pieces}, Best);
  }
}

/// Replaces \p Best by \p M if that gains more.
void ChainMerger::tryMerge(Merge M, Merge &Best) const {
  uint32_t Entry = Nodes[0].Chain;
  if ((Entry == M.ChainX && M.Pieces[0] != X1) ||
      (Entry == M.ChainY && M.Pieces[0] != Y))
    return;

  Shifts Shift = shifts(M);
  auto ShiftOf = [&](uint32_t N) {
    return Nodes[N].Chain == M.ChainY ? 0 : Shift[Rank[N] > Rank[M.Cut]];
  };
  auto NewValue = [&](const Arc &A) {
    return P.value(A, gap(A) + ShiftOf(A.Dst) - ShiftOf(A.Src));
  };
  for (uint32_t I : Between)
    M.Gain += NewValue(P.Arcs[I]);

  const Chain &X = Chains[M.ChainX];
  if (M.Cut != X.Tail) {
    // Most splits fail on their fall-throughs alone.
    int64_t Closing = M.Pieces[1] == Y ? 0 : X.Closing;
    if (M.Gain + Closing - Nodes[M.Cut].Bond <= Best.Gain)
      return;
    for (uint32_t I = X.FirstInner; I != None; I = NextInner[I]) {
      const Arc &A = P.Arcs[I];
      if ((Rank[A.Src] > Rank[M.Cut]) != (Rank[A.Dst] > Rank[M.Cut]))
        M.Gain += NewValue(A) - P.value(A, gap(A));
    }
  }
  if (M.Gain > Best.Gain)
    Best = M;
}

ChainMerger::Shifts ChainMerger::shifts(const Merge &M) const {
  const Chain &X = Chains[M.ChainX], &Other = Chains[M.ChainY];
  const int64_t Start[] = {Nodes[X.Head].Start, end(M.Cut),
                           Nodes[Other.Head].Start};
  int64_t SizeX1 = Start[X2] - Start[X1];
  const int64_t Size[] = {SizeX1, X.Size - SizeX1, Other.Size};
  Shifts Shift;
  int64_t Address = 0;
  for (Piece Part : M.Pieces) {
    Shift[Part] = Address - Start[Part];
    Address += Size[Part];
  }
  return {Shift[X1] - Shift[Y], Shift[X2] - Shift[Y], 0};
}

void ChainMerger::apply(const Merge &M) {
  Chain &X = Chains[M.ChainX], &Into = Chains[M.ChainY];
  Shifts Shift = shifts(M);
  const uint32_t Head[] = {X.Head, Nodes[M.Cut].Next, Into.Head};
  const uint32_t Tail[] = {M.Cut, X.Tail, Into.Tail};
  uint32_t LengthX1 = Rank[M.Cut] - Rank[X.Head] + 1;
  const uint32_t Length[] = {LengthX1, X.NumNodes - LengthX1, Into.NumNodes};

  int32_t NextRank = Rank[Into.Head];
  for (unsigned I = 0; M.Pieces[I] != Y; ++I)
    NextRank -= Length[M.Pieces[I]];
  uint32_t *Link = &Into.Head;
  for (Piece Part : M.Pieces) {
    if (Length[Part] == 0)
      continue;
    if (Part != Y)
      for (uint32_t I = 0, N = Head[Part]; I < Length[Part];
           ++I, N = Nodes[N].Next) {
        Nodes[N].Start += Shift[Part];
        Nodes[N].Chain = M.ChainY;
        Rank[N] = NextRank + I;
      }
    NextRank += Length[Part];
    *Link = Head[Part];
    Into.Tail = Tail[Part];
    Nodes[Into.Tail].Bond = 0;
    Link = &Nodes[Into.Tail].Next;
  }
  *Link = None;

  Into.Size += X.Size;
  Into.Heat += X.Heat;
  Into.Degree += X.Degree;
  Into.NumNodes += std::exchange(X.NumNodes, 0);
  Into.ChangedAt = ++NumMerges;
  if (maySplit(Into))
    collectInnerArcs(Into, X);
}

/// Updates the inner arcs, the bonds and Closing of \p Into, which has just
/// absorbed \p From. Only splitting needs them.
void ChainMerger::collectInnerArcs(Chain &Into, const Chain &From) {
  for (uint32_t I = From.FirstInner; I != None; I = NextInner[I])
    Between.push_back(I);
  for (uint32_t I : Between)
    NextInner[I] = std::exchange(Into.FirstInner, I);
  Into.Closing = 0;
  for (uint32_t I = Into.FirstInner; I != None; I = NextInner[I]) {
    const Arc &A = P.Arcs[I];
    if (Nodes[A.Src].Next == A.Dst)
      Nodes[A.Src].Bond = P.bond(A);
    if (A.Src == Into.Tail && A.Dst == Into.Head)
      Into.Closing = A.FallThrough;
  }
}

void ChainMerger::appendNodes(uint32_t Head, Order &Result) const {
  for (uint32_t N = Head; N != None; N = Nodes[N].Next)
    Result.push_back(N);
}

/// The entry's chain, then the others from hot to cold.
Order ChainMerger::concatenate() const {
  SmallVector<std::pair<double, uint32_t>, 16> Heads;
  for (const Chain &C : Chains)
    if (C.NumNodes != 0)
      Heads.emplace_back(C.Head == 0 ? -HUGE_VAL : -C.density(), C.Head);
  std::sort(Heads.begin(), Heads.end());
  Order Result;
  Result.reserve(P.numNodes());
  for (auto [Key, Head] : Heads)
    appendNodes(Head, Result);
  return Result;
}

Order layline::mergeChains(const Problem &P, unsigned SplitThreshold,
                           MergeObserver Observe) {
  return ChainMerger(P, SplitThreshold, Observe).run();
}
