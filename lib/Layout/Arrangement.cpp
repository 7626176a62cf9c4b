//===- Arrangement.cpp - An order that prices its own changes -------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Arrangement.h"
#include "llvm/ADT/bit.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace layline;

Arrangement::Arrangement(const Problem &P, ArrayRef<uint32_t> Initial)
    : P(P), NumWords(divideCeil(P.Arcs.size(), 64)), Nodes(Initial),
      Positions(Nodes.size()), Addresses(Nodes.size() + 1),
      Bonds(Nodes.size() + 1), Crossing((Nodes.size() + 1) * NumWords),
      States(P.Arcs.size()) {
  updatePositions(0, Nodes.size());
  for (uint32_t I = 0; I < P.Arcs.size(); ++I)
    updateArc(I);
}

template <typename Visitor>
bool Arrangement::forEachAffectedArc(Move M, Visitor Visit) {
  const uint64_t *First = Crossing.data() + M.First * NumWords;
  const uint64_t *Middle = Crossing.data() + M.Middle * NumWords;
  const uint64_t *Last = Crossing.data() + M.Last * NumWords;
  for (unsigned W = 0; W < NumWords; ++W) {
    ++Steps;
    // An arc that crosses all three cuts keeps its length.
    uint64_t Bits = (First[W] ^ Middle[W]) | (Middle[W] ^ Last[W]);
    for (; Bits; Bits &= Bits - 1) {
      ++Steps;
      if (!Visit(W * 64 + countr_zero(Bits)))
        return false;
    }
  }
  return true;
}

std::optional<int64_t> Arrangement::gain(Move M, int64_t NewBonds,
                                         int64_t Floor) {
  int32_t SizeOfFirst = Addresses[M.Middle] - Addresses[M.First];
  int32_t SizeOfSecond = Addresses[M.Last] - Addresses[M.Middle];
  const int32_t Shifts[] = {0, SizeOfSecond, -SizeOfFirst, 0};
  auto Shift = [&](uint32_t Node) {
    uint32_t At = Positions[Node];
    return Shifts[(At >= M.First) + (At >= M.Middle) + (At >= M.Last)];
  };

  int64_t Gain = 0;
  bool Finished = forEachAffectedArc(M, [&](uint32_t I) {
    const Arc &A = P.Arcs[I];
    // Give up early. The remaining arcs are no hotter than this one, and apart
    // from NewBonds they seldom gain more than a few such jumps earn.
    if (Gain + NewBonds + A.FallThrough / 4 <= Floor)
      return false;
    int32_t Gap = States[I].Gap + Shift(A.Dst) - Shift(A.Src);
    Gain += P.value(A, Gap) - States[I].Value;
    if (Gap == 0)
      NewBonds = std::max<int64_t>(NewBonds - P.bond(A), 0);
    return true;
  });
  return Finished ? std::optional(Gain) : std::nullopt;
}

void Arrangement::apply(Move M) {
  auto Swap = [&](auto &Array) {
    std::rotate(Array.begin() + M.First, Array.begin() + M.Middle,
                Array.begin() + M.Last);
  };
  Swap(Nodes);
  Swap(Bonds);
  updatePositions(M.First, M.Last);
  M.Middle = M.First + M.Last - M.Middle;
  Bonds[M.First] = Bonds[M.Middle] = Bonds[M.Last] = 0;
  forEachAffectedArc(M, [&](uint32_t I) {
    updateArc(I);
    return true;
  });
}

void Arrangement::updatePositions(uint32_t First, uint32_t Last) {
  Steps += uint64_t(Last - First) * (1 + NumWords / 8);
  for (uint32_t At = First; At < Last; ++At) {
    uint32_t Node = Nodes[At];
    Positions[Node] = At;
    Addresses[At + 1] = Addresses[At] + P.Sizes[Node];
    uint64_t *Set = Crossing.data() + (At + 1) * NumWords;
    std::copy_n(Set - NumWords, NumWords, Set);
    for (uint32_t I : P.arcsAt(Node))
      Set[I / 64] ^= uint64_t(1) << I % 64;
  }
}

void Arrangement::updateArc(uint32_t Index) {
  const Arc &A = P.Arcs[Index];
  uint32_t From = Positions[A.Src] + 1, To = Positions[A.Dst];
  int32_t Gap = Addresses[To] - Addresses[From];
  States[Index] = {P.value(A, Gap), Gap};
  if (From == To)
    Bonds[To] = P.bond(A);
}
