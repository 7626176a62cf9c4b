// Updates that are rare, so that a branch beats a chain of conditional moves.
// With rising data they are not rare.

#include "Kernel.h"

// The empty assembly keeps the branch from becoming conditional moves.
#ifdef IDEAL
#define RARE(Condition)                                                        \
  (__builtin_expect(Condition, 0) && ({                                        \
     __asm__ volatile("");                                                     \
     1;                                                                        \
   }))
#else
#define RARE(Condition) (Condition)
#endif

#ifdef KERNEL_cheapest_offer
KERNEL uint64_t cheapestOver(const uint32_t *Price, size_t N, uint32_t Floor) {
  uint32_t Best = -1, Ties = 0;
  for (size_t I = 0; I < N; ++I) {
    uint32_t P = Price[I];
#ifdef IDEAL
    if (!RARE(P <= Best))
      continue;
#endif
    if (P < Best && P >= Floor)
      Best = P, Ties = 0;
    else if (P == Best)
      ++Ties;
  }
  return (uint64_t)Best + Ties;
}

RUN(12, 8000) { return cheapestOver(In->Words + At, N, At); }
#endif

#if defined KERNEL_winning_bid || defined KERNEL_winning_bid_rising
// The winner pays the second highest bid.
KERNEL uint64_t settle(const uint32_t *Bid, int N) {
  uint32_t First = 0, Second = 0;
  int Winner = 0;
  for (int I = 0; I < N; ++I) {
#ifdef IDEAL
    if (!RARE(Bid[I] > Second))
      continue;
#endif
    if (Bid[I] > First) {
      Second = First;
      First = Bid[I];
      Winner = I;
    } else if (Bid[I] > Second) {
      Second = Bid[I];
    }
  }
  return (uint64_t)Winner << 32 | Second;
}
#endif

#ifdef KERNEL_winning_bid
RUN(12, 8000) { return settle(In->Words + At, N); }
#endif

#ifdef KERNEL_winning_bid_rising
// Three bids in four are a record, at random.
RUN(12, 8000) { return settle(In->Sorted + At, N); }
#endif

#if defined KERNEL_loudest_sample || defined KERNEL_loudest_sample_rising ||   \
    defined KERNEL_loudest_sample_noisy_rising
#include <stdlib.h>

KERNEL const int *loudest(const int *Sample, const int *End) {
  const int *Where = Sample;
  int Peak = 0;
  for (; Sample != End; ++Sample) {
    int Level = abs(*Sample);
    if (RARE(Level > Peak)) {
      Peak = Level;
      Where = Sample;
    }
  }
  return Where;
}

#define LOUDEST_OF(All)                                                        \
  const int *V = (const int *)(All) + At;                                      \
  return loudest(V, V + N) - V;
#endif

#ifdef KERNEL_loudest_sample
RUN(12, 8000){LOUDEST_OF(In->Ints)}
#endif

#ifdef KERNEL_loudest_sample_rising
// Every sample is a record.
PREPARE {
  static int Ramp[InputLength];
  for (int I = 0; I < InputLength; ++I)
    Ramp[I] = I + 1;
  return Ramp;
}

RUN(12, 8000){LOUDEST_OF(In->State)}
#endif

#ifdef KERNEL_loudest_sample_noisy_rising
// About half of the samples are records, at random.
PREPARE {
  static int Swell[InputLength];
  for (int I = 0; I < InputLength; ++I)
    Swell[I] = 40 * I + In->Bytes[I];
  return Swell;
}

RUN(12, 8000) { LOUDEST_OF(In->State) }
#endif

#ifdef KERNEL_closest_fingerprint
struct Match {
  uint32_t Distance, Index;
};

// Finds the entry that shares the most leading bits with the key.
KERNEL struct Match closestTo(uint32_t Key, const uint32_t *Print,
                              uint32_t Count) {
  struct Match Best = {Print[0] ^ Key, 0};
  for (uint32_t I = 1; I < Count; ++I) {
    uint32_t Distance = Print[I] ^ Key;
#ifdef IDEAL
    if (__builtin_expect(Distance >= Best.Distance, 1))
      continue;
    // The empty assembly keeps the branch from becoming conditional moves.
    __asm__ volatile("");
#endif
    if (Distance < Best.Distance) {
      Best.Distance = Distance;
      Best.Index = I;
    }
  }
  return Best;
}

RUN(12, 8000) {
  struct Match M = closestTo(In->Words[At + N], In->Words + At, N);
  return (uint64_t)M.Index << 32 | M.Distance;
}
#endif
