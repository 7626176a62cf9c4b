// Choices that are coin tosses, and so should not be branches. With sorted
// data they are predictable, and a branch is right.

#include "Kernel.h"

#ifdef IDEAL
#define TOSS(Condition) __builtin_unpredictable(Condition)
#else
#define TOSS(Condition) (Condition)
#endif

#if defined KERNEL_weighted_draw || defined KERNEL_weighted_draw_sorted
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
