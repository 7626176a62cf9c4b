// Loops that fold an array into a few numbers.

#include "Kernel.h"

#ifdef KERNEL_sum_widening
KERNEL int64_t sum(const int32_t *V, size_t N) {
  int64_t Sum = 0;
  for (size_t I = 0; I < N; ++I)
    Sum += V[I];
  return Sum;
}

RUN(12, 4000) { return sum(In->Ints, N); }
#endif

#ifdef KERNEL_min_and_max
KERNEL int range(const int *V, int N) {
  int Min = V[0], Max = V[0];
  for (int I = 1; I < N; ++I) {
    if (V[I] < Min)
      Min = V[I];
    if (V[I] > Max)
      Max = V[I];
  }
  return Max - Min;
}

RUN(12, 4000) { return range(In->Ints + At, N); }
#endif

#ifdef KERNEL_index_of_max
KERNEL size_t indexOfMax(const float *V, size_t N) {
  size_t Best = 0;
  for (size_t I = 1; I < N; ++I)
    if (V[I] > V[Best])
      Best = I;
  return Best;
}

RUN(12, 4000) { return indexOfMax(In->Floats + At, N); }
#endif

#ifdef KERNEL_variance
KERNEL double variance(const double *V, size_t N) {
  double Mean = 0, Squares = 0;
  for (size_t I = 0; I < N; ++I)
    Mean += V[I];
  Mean /= N;
  for (size_t I = 0; I < N; ++I)
    Squares += (V[I] - Mean) * (V[I] - Mean);
  return Squares / N;
}

RUN(12, 2000) { return bitsOf(variance(In->Doubles, N)); }
#endif

#ifdef KERNEL_prefix_sums
KERNEL int prefixSums(int *Out, const int *V, size_t N) {
  int Sum = 0;
  for (size_t I = 0; I < N; ++I) {
    Sum += V[I];
    Out[I] = Sum;
  }
  return Sum;
}

RUN(12, 2000) { return prefixSums(In->Out, In->Ints, N); }
#endif

#ifdef KERNEL_histogram
KERNEL void histogram(unsigned *Counts, const uint8_t *V, size_t N) {
  for (size_t I = 0; I < N; ++I)
    ++Counts[V[I]];
}

RUN(12, 4000) {
  histogram(In->Out, In->Bytes + At, N);
  return 0;
}
#endif

#ifdef KERNEL_absolute_differences
#include <stdlib.h>

KERNEL unsigned distance(const uint8_t *A, const uint8_t *B, int N) {
  unsigned Sum = 0;
  for (int I = 0; I < N; ++I)
    Sum += abs(A[I] - B[I]);
  return Sum;
}

RUN(16, 4000) { return distance(In->Bytes, In->Bytes + 4096, N); }
#endif

#ifdef KERNEL_best_subarray
KERNEL int bestSubarray(const int *V, size_t N) {
  int Best = 0, Here = 0;
  for (size_t I = 0; I < N; ++I) {
    Here += V[I];
    if (Here < 0)
      Here = 0;
    if (Here > Best)
      Best = Here;
  }
  return Best;
}

RUN(12, 4000) { return bestSubarray(In->Ints + At, N); }
#endif
