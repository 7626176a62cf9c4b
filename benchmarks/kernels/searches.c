// Loops that end when they find something.

#include "Kernel.h"

#ifdef KERNEL_linear_search
KERNEL long find(const uint32_t *V, size_t N, uint32_t Key) {
  for (size_t I = 0; I < N; ++I)
    if (V[I] == Key)
      return I;
  return -1;
}

RUN(12, 4000) { return find(In->Words, N, In->Words[below(In->Words[At], N)]); }
#endif

#ifdef KERNEL_binary_search
KERNEL int search(const uint32_t *V, int N, uint32_t Key) {
  int Low = 0, High = N - 1;
  while (Low <= High) {
    int Middle = Low + (High - Low) / 2;
    if (V[Middle] == Key)
      return Middle;
    if (V[Middle] < Key)
      Low = Middle + 1;
    else
      High = Middle - 1;
  }
  return -1;
}

RUN(12, 4000) {
  uint64_t Sum = 0;
  for (size_t I = 0; I < N; ++I)
    Sum += search(In->Sorted, N, below(In->Words[At + I], In->Sorted[N]));
  return Sum;
}
#endif

#ifdef KERNEL_substring_search
KERNEL size_t occurrences(const char *Text, size_t N, const char *Word,
                          size_t Length) {
  size_t Count = 0;
  for (size_t I = 0; I + Length <= N; ++I) {
    size_t J = 0;
    while (J < Length && Text[I + J] == Word[J])
      ++J;
    if (J == Length)
      ++Count;
  }
  return Count;
}

RUN(24, 4000) { return occurrences(In->Text + At, N, "the", 3); }
#endif

#ifdef KERNEL_is_sorted
KERNEL int isSorted(const uint32_t *V, size_t N) {
  for (size_t I = 1; I < N; ++I)
    if (V[I - 1] > V[I])
      return 0;
  return 1;
}

RUN(12, 4000) { return isSorted(In->Sorted, N); }
#endif

#ifdef KERNEL_intersect_sorted
KERNEL size_t countCommon(const uint32_t *A, const uint32_t *B, size_t N,
                          uint32_t Shift) {
  size_t I = 0, J = 0, Common = 0;
  while (I < N && J < N) {
    if (A[I] + Shift < B[J]) {
      ++I;
    } else if (A[I] + Shift > B[J]) {
      ++J;
    } else {
      ++Common;
      ++I;
      ++J;
    }
  }
  return Common;
}

RUN(12, 4000) {
  const uint32_t *A = In->Sorted + At, *B = A + 30000;
  return countCommon(A, B, N, *B - *A);
}
#endif
