// Loops whose speed hangs on one decision of the compiler. Their shape, linkage
// and attributes are what provoke it, so do not tidy them.

#include "Kernel.h"

#ifdef KERNEL_call_loop_straddle
// A short loop around a call is slower where it straddles two cache lines.
KERNEL void mark(long *Slot, long X, long Y) { Slot[X & 63] = X - Y; }

KERNEL void sweep(long *Slot, long N, long Y) {
  for (long I = 0; I < N; ++I)
    mark(Slot, I, Y);
}

RUN(12, 4000) {
  sweep(In->Out, N, At);
  return 0;
}
#endif

#ifdef KERNEL_long_reduction_sum
// This and the next three need several accumulators to be fast.
KERNEL int32_t fold(const int32_t *V, size_t N) {
  int32_t R = 0;
  for (size_t I = 0; I < N; ++I)
    R += V[I];
  return R;
}

RUN(12, 4096) { return fold(In->Ints, N); }
#endif

#ifdef KERNEL_long_reduction_max
KERNEL int32_t fold(const int32_t *V, size_t N) {
  int32_t R = 0;
  for (size_t I = 0; I < N; ++I)
    R = V[I] > R ? V[I] : R;
  return R;
}

RUN(12, 4096) { return fold(In->Ints, N); }
#endif

#ifdef KERNEL_long_reduction_count
KERNEL int32_t fold(const char *V, size_t N) {
  int32_t R = 0;
  for (size_t I = 0; I < N; ++I)
    R += V[I] == '\n';
  return R;
}

RUN(12, 4096) { return fold(In->Text, N); }
#endif

#ifdef KERNEL_long_reduction_dot
KERNEL int32_t fold(const int16_t *V, size_t N) {
  int32_t R = 0;
  for (size_t I = 0; I < N; ++I)
    R += V[I] * V[I + N];
  return R;
}

// Small numbers, so that the sum cannot overflow.
PREPARE {
  static _Alignas(64) int16_t V[2 * 4096];
  for (size_t I = 0; I < 2 * N; ++I)
    V[I] = In->Bytes[I];
  return V;
}

RUN(12, 4096) { return fold(In->State, N); }
#endif

#ifdef KERNEL_rare_call_vectorised
// The call looks rare but is not, and the loop is vectorised only if it is
// inlined.
unsigned mix(unsigned X, unsigned K) {
  X ^= X >> 16;
  X *= 0x7feb352d;
  X ^= X >> 15;
  X *= 0x846ca68b;
  X ^= X >> 16;
  X += K;
  X ^= X << 13;
  X ^= X >> 17;
  X ^= X << 5;
  X *= 9;
  X ^= X >> 11;
  X += X << 15;
  X ^= X >> 7;
  X *= 0x2c1b3c6d;
  X ^= X >> 12;
  X *= 0x297a2d39;
  X ^= X >> 15;
  X += K * 3;
  X ^= X << 9;
  X ^= X >> 3;
  X += X << 7;
  X ^= X >> 10;
  return X;
}

static unsigned get(int X, const unsigned *Cache) {
  if (!Cache)
    return mix(X, 3);
  return Cache[X & 255];
}

KERNEL unsigned total(const int *A, long N, const unsigned *Cache) {
  unsigned T = 0;
  for (long I = 0; I < N; I++)
    T += get(A[I], Cache);
  return T;
}

RUN(12, 4096) { return total(In->Ints, N, NULL); }
#endif

#ifdef KERNEL_slow_path_bloat
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct Sink {
  uint32_t *Buf;
  size_t Used, Room, Limit;
  uint64_t Digest;
  int Closed, Verbose;
};

// If this is inlined into put(), put() is too large to be inlined itself.
static void spill(struct Sink *S, uint32_t X) {
  if (S->Closed) {
    fprintf(stderr, "closed sink, %zu held\n", S->Used);
    return;
  }
  if (S->Room < S->Limit) {
    size_t Room = S->Room * 2 + 16;
    uint32_t *Buf = calloc(Room, sizeof *Buf);
    if (!Buf) {
      perror("sink");
      S->Closed = 1;
      return;
    }
    if (S->Used)
      memcpy(Buf, S->Buf, S->Used * sizeof *Buf);
    free(S->Buf);
    S->Buf = Buf;
    S->Room = Room;
  } else {
    for (size_t I = 0; I < S->Used; I += 256)
      S->Digest = S->Digest * 31 + S->Buf[I];
    if (S->Verbose)
      printf("flushed %zu\n", S->Used);
    S->Used = 0;
  }
  S->Buf[S->Used++] = X;
}

static void put(struct Sink *S, uint32_t X) {
  if (S->Used < S->Room)
    S->Buf[S->Used++] = X;
  else
    spill(S, X);
}

KERNEL void emitRows(struct Sink *S, uint32_t N) {
  for (uint32_t I = 0; I < N; ++I)
    put(S, I), put(S, I * 7), put(S, N - I);
}

// The sink starts at its limit, so it never frees the buffer.
RUN(12, 10000) {
  struct Sink S = {.Buf = In->Out, .Room = 4000, .Limit = 4000};
  emitRows(&S, N);
  return S.Digest + S.Used;
}
#endif
