// Choices that are coin tosses, and so should not be branches. With sorted
// data they are predictable, and a branch is right.

#include "Kernel.h"

#if defined KERNEL_weighted_draw || defined KERNEL_weighted_draw_sorted ||     \
    defined KERNEL_weighted_draw_repeated
#include <vector>

struct Lottery {
  std::vector<double> Cumulative;

  KERNEL int draw(double Fraction) const {
    double Target = Fraction * Cumulative.back();
    int Low = 0, High = Cumulative.size() - 1;
    while (Low < High) {
      int Middle = (Low + High) / 2;
      if (TOSS(Cumulative[Middle] <= Target))
        Low = Middle + 1;
      else
        High = Middle;
    }
    return Low;
  }
};

PREPARE {
  auto *L = new Lottery;
  double Total = 0;
  for (size_t I = 0; I < N; ++I)
    L->Cumulative.push_back(Total += In->Doubles[I]);
  return L;
}
#endif

#ifdef KERNEL_weighted_draw
RUN(12, 1000) {
  uint64_t Sum = 0;
  for (size_t I = 0; I < N; ++I)
    Sum += static_cast<Lottery *>(In->State)->draw(In->Doubles[At + I]);
  return Sum;
}
#endif

#ifdef KERNEL_weighted_draw_sorted
// Stratified sampling: one draw from each of N equal slices, in order.
RUN(12, 1000) {
  uint64_t Sum = 0;
  double Slice = 1.0 / N;
  for (size_t I = 0; I < N; ++I)
    Sum += static_cast<Lottery *>(In->State)->draw((I + In->Doubles[At + I]) *
                                                   Slice);
  return Sum;
}
#endif

#ifdef KERNEL_weighted_draw_repeated
// The worst case for a conditional move: sixteen draws in a row are equal.
RUN(12, 1000) {
  uint64_t Sum = 0;
  for (size_t I = 0; I < N; ++I)
    Sum += static_cast<Lottery *>(In->State)->draw(double(I / 16) / N);
  return Sum;
}
#endif

#ifdef KERNEL_tournament_merge
#include <utility>

// Merges sorted runs. Each inner node holds the loser of its match.
class Tournament {
  static constexpr unsigned Ways = 16;
  struct Entry {
    uint32_t Key, Run;
  };
  Entry Loser[Ways], Winner;
  const uint32_t *Next[Ways];
  uint32_t Base[Ways];

  Entry take(uint32_t Run) {
    uint32_t Key = *Next[Run]++;
    return {Key - Base[Run], Run};
  }

  Entry play(unsigned Node) {
    if (Node >= Ways)
      return take(Node - Ways);
    Entry Left = play(2 * Node), Right = play(2 * Node + 1);
    if (Right.Key < Left.Key)
      std::swap(Left, Right);
    Loser[Node] = Right;
    return Left;
  }

public:
  // Keys count from the start of their run, so that the runs interleave.
  Tournament(const uint32_t *Runs, size_t Stride) {
    for (unsigned I = 0; I < Ways; ++I) {
      Next[I] = Runs + I * Stride;
      Base[I] = *Next[I]++;
    }
    Winner = play(1);
  }

  KERNEL uint32_t pop() {
    uint32_t Run = Winner.Run;
    Entry Rising = take(Run);
    for (unsigned Node = (Run + Ways) / 2; Node; Node /= 2) {
#ifdef IDEAL
      Entry Held = Loser[Node];
      uint32_t Mask = -uint32_t(Held.Key < Rising.Key);
      // The empty assembly keeps the mask from becoming a choice again.
      __asm__("" : "+r"(Mask));
      uint32_t Keys = (Held.Key ^ Rising.Key) & Mask;
      uint32_t Runs = (Held.Run ^ Rising.Run) & Mask;
      Loser[Node] = {Held.Key ^ Keys, Held.Run ^ Runs};
      Rising = {Rising.Key ^ Keys, Rising.Run ^ Runs};
#else
      if (Loser[Node].Key < Rising.Key)
        std::swap(Loser[Node], Rising);
#endif
    }
    Winner = Rising;
    return Run;
  }
};

RUN(32, 2000) {
  Tournament T(In->Sorted + At, 4000);
  uint64_t Order = 0;
  for (size_t I = 0; I < N; ++I)
    Order = Order * 17 + T.pop();
  return Order;
}
#endif
