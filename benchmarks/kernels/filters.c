// Loops around a condition that is rare, usual or a coin toss.

#include "Kernel.h"

#ifdef KERNEL_keep_coin_toss
KERNEL size_t keepPositive(int *Out, const int *V, size_t N) {
  size_t Kept = 0;
  for (size_t I = 0; I < N; ++I)
    if (V[I] > 0)
      Out[Kept++] = V[I];
  return Kept;
}

RUN(12, 4000) { return keepPositive(In->Out, In->Ints + At, N); }
#endif

#ifdef KERNEL_keep_rare
KERNEL size_t findOutliers(size_t *Where, const int *V, size_t N, int Limit) {
  size_t Found = 0;
  for (size_t I = 0; I < N; ++I)
    if (V[I] > Limit || V[I] < -Limit)
      Where[Found++] = I;
  return Found;
}

RUN(12, 4000) { return findOutliers(In->Out, In->Ints + At, N, 995); }
#endif

#ifdef KERNEL_drop_rare
KERNEL size_t dropByte(char *Out, const char *Text, size_t N, char Unwanted) {
  char *End = Out;
  for (size_t I = 0; I < N; ++I) {
    if (Text[I] == Unwanted)
      continue;
    *End++ = Text[I];
  }
  return End - Out;
}

RUN(16, 4000) { return dropByte(In->Out, In->Text + At, N, '"'); }
#endif

#ifdef KERNEL_count_in_range
KERNEL size_t countInRange(const int *V, size_t N, int Low, int High) {
  size_t Count = 0;
  for (size_t I = 0; I < N; ++I)
    if (V[I] >= Low && V[I] < High)
      ++Count;
  return Count;
}

RUN(12, 4000) { return countInRange(In->Ints + At, N, -500, 500); }
#endif

#ifdef KERNEL_clamp_samples
static int clamp(int X, int Low, int High) {
  if (X < Low)
    return Low;
  if (X > High)
    return High;
  return X;
}

KERNEL void amplify(int16_t *Out, const int *V, size_t N, int Gain) {
  for (size_t I = 0; I < N; ++I)
    Out[I] = clamp(V[I] * Gain, INT16_MIN, INT16_MAX);
}

RUN(12, 4000) {
  amplify(In->Out, In->Ints + At, N, 40);
  return 0;
}
#endif

#ifdef KERNEL_drop_duplicates
KERNEL size_t dropDuplicates(uint32_t *Out, const uint32_t *V, size_t N) {
  size_t Kept = 0;
  for (size_t I = 0; I < N; ++I)
    if (Kept == 0 || V[I] != Out[Kept - 1])
      Out[Kept++] = V[I];
  return Kept;
}

RUN(12, 4000) { return dropDuplicates(In->Out, In->Sorted + At, N); }
#endif

#ifdef KERNEL_checked_total
#include <stdio.h>

KERNEL long checkedTotal(const int *V, size_t N, int Limit) {
  long Total = 0;
  for (size_t I = 0; I < N; ++I) {
    if (V[I] > Limit) {
      fprintf(stderr, "entry %zu is too large: %d\n", I, V[I]);
      return -1;
    }
    Total += V[I];
  }
  return Total;
}

RUN(12, 4000) { return checkedTotal(In->Ints, N, 1000); }
#endif
