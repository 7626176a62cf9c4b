// Sorts, each of a fresh copy of random numbers.

#include "Kernel.h"

#include <string.h>

static inline int *unsorted(const struct Input *In, size_t At, size_t N) {
  return memcpy(In->Out, In->Ints + At, N * sizeof(int));
}

UNUSED static inline void swap(int *A, int *B) {
  int Old = *A;
  *A = *B;
  *B = Old;
}

#ifdef KERNEL_insertion_sort
KERNEL void sort(int *V, int N) {
  for (int I = 1; I < N; ++I) {
    int Value = V[I], J = I;
    for (; J > 0 && V[J - 1] > Value; --J)
      V[J] = V[J - 1];
    V[J] = Value;
  }
}

RUN(12, 300) {
  int *V = unsorted(In, At, N);
  sort(V, N);
  return V[N / 2];
}
#endif

#ifdef KERNEL_quicksort
static int partition(int *V, int Low, int High) {
  int Pivot = V[High], Split = Low;
  for (int I = Low; I < High; ++I)
    if (V[I] < Pivot)
      swap(&V[I], &V[Split++]);
  swap(&V[Split], &V[High]);
  return Split;
}

KERNEL void sort(int *V, int Low, int High) {
  if (Low >= High)
    return;
  int Split = partition(V, Low, High);
  sort(V, Low, Split - 1);
  sort(V, Split + 1, High);
}

RUN(12, 1000) {
  int *V = unsorted(In, At, N);
  sort(V, 0, N - 1);
  return V[N / 2];
}
#endif

#ifdef KERNEL_merge_sort
static void merge(int *Out, const int *V, size_t Half, size_t N) {
  size_t I = 0, J = Half;
  while (I < Half && J < N)
    *Out++ = V[J] < V[I] ? V[J++] : V[I++];
  while (I < Half)
    *Out++ = V[I++];
  while (J < N)
    *Out++ = V[J++];
}

KERNEL void sort(int *V, int *Spare, size_t N) {
  if (N < 2)
    return;
  size_t Half = N / 2;
  sort(V, Spare, Half);
  sort(V + Half, Spare, N - Half);
  merge(Spare, V, Half, N);
  memcpy(V, Spare, N * sizeof *V);
}

RUN(12, 1000) {
  int *V = unsorted(In, At, N);
  sort(V, V + N, N);
  return V[N / 2];
}
#endif

#ifdef KERNEL_heapsort
static void siftDown(int *V, int Root, int N) {
  for (int Child; (Child = 2 * Root + 1) < N; Root = Child) {
    if (Child + 1 < N && V[Child + 1] > V[Child])
      ++Child;
    if (V[Root] >= V[Child])
      break;
    swap(&V[Root], &V[Child]);
  }
}

KERNEL void sort(int *V, int N) {
  for (int I = N / 2 - 1; I >= 0; --I)
    siftDown(V, I, N);
  for (int Last = N - 1; Last > 0; --Last) {
    swap(&V[0], &V[Last]);
    siftDown(V, 0, Last);
  }
}

RUN(12, 1000) {
  int *V = unsorted(In, At, N);
  sort(V, N);
  return V[N / 2];
}
#endif

#ifdef KERNEL_radix_sort
static void sortByByte(unsigned *To, const unsigned *From, size_t N,
                       int Shift) {
  unsigned Starts[257] = {0};
  for (size_t I = 0; I < N; ++I)
    ++Starts[(From[I] >> Shift & 255) + 1];
  for (int Digit = 0; Digit < 256; ++Digit)
    Starts[Digit + 1] += Starts[Digit];
  for (size_t I = 0; I < N; ++I)
    To[Starts[From[I] >> Shift & 255]++] = From[I];
}

KERNEL void sort(unsigned *V, unsigned *Spare, size_t N) {
  for (int Shift = 0; Shift < 32; Shift += 16) {
    sortByByte(Spare, V, N, Shift);
    sortByByte(V, Spare, N, Shift + 8);
  }
}

RUN(24, 2000) {
  unsigned *V = (unsigned *)unsorted(In, At, N);
  sort(V, V + N, N);
  return V[N / 2];
}
#endif

#ifdef KERNEL_sort_rows
// The comparison has a loop, and its callers have three.
#define COLUMN(K)                                                              \
  if (A[K] != B[K])                                                            \
    return A[K] > B[K];
#define FOUR_COLUMNS(K) COLUMN(K) COLUMN(K + 1) COLUMN(K + 2) COLUMN(K + 3)

int rowIsAfter(const uint8_t *A, const uint8_t *B, size_t Width) {
  for (const uint8_t *End = A + Width; A < End; A += 16, B += 16) {
    FOUR_COLUMNS(0) FOUR_COLUMNS(4) FOUR_COLUMNS(8) FOUR_COLUMNS(12)
  }
  return 0;
}

KERNEL void sortRows(uint32_t *Row, size_t N, const uint8_t *Cells,
                     size_t Width) {
  for (size_t Gap = N / 2; Gap; Gap /= 3 - (Gap == 2))
    for (size_t I = Gap; I < N; ++I) {
      uint32_t Moved = Row[I];
      size_t J = I;
      for (; J >= Gap && rowIsAfter(Cells + Row[J - Gap], Cells + Moved, Width);
           J -= Gap)
        Row[J] = Row[J - Gap];
      Row[J] = Moved;
    }
}

RUN(12, 400) {
  uint32_t *Row = In->Out;
  for (size_t I = 0; I < N; ++I)
    Row[I] = 32 * I;
  sortRows(Row, N, (const uint8_t *)In->Text + At, 32);
  return Row[0];
}
#endif
