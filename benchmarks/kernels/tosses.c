// Choices that are coin tosses, and so should not be branches. With sorted
// data they are predictable, and a branch is right.

#include "Kernel.h"

#if defined KERNEL_band_search || defined KERNEL_band_search_sorted
KERNEL size_t bandOf(const uint32_t *Edge, size_t Bands, uint32_t X) {
  size_t At = 0;
  for (size_t Step; (Step = Bands >> 1); Bands -= Step)
    At = TOSS(Edge[At + Step] <= X) ? At + Step : At;
  return At;
}
#endif

#ifdef KERNEL_band_search
RUN(12, 4000) {
  uint64_t Sum = 0;
  for (size_t I = 0; I < N; ++I)
    Sum += bandOf(In->Sorted, N, below(In->Words[At + I], In->Sorted[N]));
  return Sum;
}
#endif

#ifdef KERNEL_band_search_sorted
RUN(12, 4000) {
  uint64_t Sum = 0;
  for (size_t I = 0; I < N; ++I)
    Sum += bandOf(In->Sorted, N, (In->Sorted[At + I] - In->Sorted[At]) / 8);
  return Sum;
}
#endif

#ifdef KERNEL_hinted_bonus
struct Job {
  int Urgent, Bonus, Score, Pad;
};

KERNEL void rate(struct Job *J) {
  int Bonus = J->Bonus;
#ifdef IDEAL
  // A conditional move that reads memory becomes a branch despite the hint.
  __asm__("" : "+r"(Bonus));
#endif
  J->Score = __builtin_unpredictable(J->Urgent) ? Bonus : 0;
}

PREPARE {
  static struct Job Jobs[InputLength];
  for (int I = 0; I < InputLength; ++I)
    Jobs[I] = (struct Job){.Urgent = In->Words[I] & 1, .Bonus = I};
  return Jobs;
}

RUN(12, 8000) {
  struct Job *Jobs = (struct Job *)In->State + At;
  uint64_t Sum = 0;
  for (size_t I = 0; I < N; ++I) {
    rate(Jobs + I);
    Sum += Jobs[I].Score;
  }
  return Sum;
}
#endif

#if defined KERNEL_timer_heap || defined KERNEL_timer_heap_periodic
struct Timer {
  uint64_t Due;
  size_t Id;
};

KERNEL void postponeFirst(struct Timer *Heap, size_t N, uint32_t Delay) {
  struct Timer Moved = {Heap[0].Due + Delay, Heap[0].Id};
  size_t Hole = 0;
  for (size_t Left; (Left = 2 * Hole + 1) < N;) {
    size_t Right = Left + 1, Child = Left;
    if (Right < N)
      Child = TOSS(Heap[Right].Due < Heap[Left].Due) ? Right : Left;
    if (Moved.Due <= Heap[Child].Due)
      break;
    Heap[Hole] = Heap[Child];
    Hole = Child;
  }
  Heap[Hole] = Moved;
}
#endif

#ifdef KERNEL_timer_heap_periodic
// All timers have one period, so they fire in the same order again and again.
RUN(12, 1000) {
  struct Timer *Heap = In->Out;
  size_t Timers = N < 64 ? N : 64;
  for (size_t I = 0; I < Timers; ++I)
    Heap[I] = (struct Timer){I, I};
  for (size_t I = 0; I < N; ++I)
    postponeFirst(Heap, Timers, Timers);
  return Heap[0].Id;
}
#endif

#ifdef KERNEL_timer_heap
RUN(12, 1000) {
  struct Timer *Heap = In->Out;
  for (size_t I = 0; I < N; ++I)
    Heap[I] = (struct Timer){In->Sorted[At + I] - In->Sorted[At], I};
  for (size_t I = 0; I < N; ++I)
    postponeFirst(Heap, N, below(In->Words[At + I], 2 * N));
  return Heap[0].Id;
}
#endif

#if defined KERNEL_merge_postings || defined KERNEL_merge_postings_sorted
// Merges two lists until one ends, and notes the list of each entry.
KERNEL size_t mergePostings(uint32_t *Doc, uint8_t *Source, const uint32_t *A,
                            const uint32_t *B, size_t N, uint32_t Base) {
  size_t I = 0, J = 0, K = 0;
  while (I < N && J < N) {
    uint32_t X = A[I] + Base, Y = B[J];
#ifdef IDEAL
    int Second = Y < X;
    Doc[K] = TOSS(Second) ? Y : X;
    Source[K++] = Second;
    I += !Second;
    J += Second;
#else
    if (X <= Y) {
      Doc[K] = X;
      Source[K++] = 0;
      ++I;
    } else {
      Doc[K] = Y;
      Source[K++] = 1;
      ++J;
    }
#endif
  }
  return K;
}
#endif

#ifdef KERNEL_merge_postings
RUN(12, 4000) {
  const uint32_t *A = In->Sorted + At, *B = A + 30000;
  return mergePostings(In->Out, (uint8_t *)In->Out + 8 * N, A, B, N, *B - *A);
}
#endif

#ifdef KERNEL_merge_postings_sorted
// The second list starts where the first ends.
RUN(12, 4000) {
  const uint32_t *A = In->Sorted + At;
  return mergePostings(In->Out, (uint8_t *)In->Out + 8 * N, A, A + N, N, 0);
}
#endif

#if defined KERNEL_symbol_at_address || defined KERNEL_symbol_at_address_sorted
struct Symbol {
  uint64_t Start;
  uint32_t Size, Name;
};

// Returns the name of the symbol that covers the address, or zero.
KERNEL uint32_t symbolAt(const struct Symbol *Table, size_t Count,
                         uint64_t Address) {
  size_t Low = 0, High = Count;
  while (Low < High) {
    size_t Middle = Low + (High - Low) / 2;
    const struct Symbol *S = &Table[Middle];
#ifdef IDEAL
    if (Address - S->Start < S->Size)
      return S->Name;
    int Before = Address < S->Start;
    High = __builtin_unpredictable(Before) ? Middle : High;
    Low = __builtin_unpredictable(Before) ? Low : Middle + 1;
#else
    if (Address < S->Start)
      High = Middle;
    else if (Address >= S->Start + S->Size)
      Low = Middle + 1;
    else
      return S->Name;
#endif
  }
  return 0;
}

PREPARE {
  static struct Symbol Table[1000];
  uint64_t Start = 0x400000;
  for (uint32_t I = 0; I < 1000; ++I) {
    uint32_t Size = 8 + In->Bytes[I];
    Table[I] = (struct Symbol){Start, Size, I + 1};
    Start += (Size + 15) & ~15U;
  }
  return Table;
}
#endif

#ifdef KERNEL_symbol_at_address
RUN(12, 1000) {
  const struct Symbol *Table = In->State;
  uint64_t Span = Table[N - 1].Start + Table[N - 1].Size - Table->Start;
  uint64_t Sum = 0;
  for (size_t I = 0; I < N; ++I)
    Sum += symbolAt(Table, N, Table->Start + below(In->Words[At + I], Span));
  return Sum;
}
#endif

#ifdef KERNEL_symbol_at_address_sorted
// Addresses come in order, as in a disassembly.
RUN(12, 1000) {
  uint64_t Sum = 0;
  for (size_t I = 0; I < N; ++I)
    Sum += symbolAt(In->State, N, 0x400000 + 4 * I);
  return Sum;
}
#endif
