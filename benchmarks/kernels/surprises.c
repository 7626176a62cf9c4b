// Ordinary loops whose data goes against what their source suggests. They show
// what a wrong guess costs.

#include "Kernel.h"

#include <stdlib.h>
#include <string.h>

// In these five, a global is updated in few turns of a nest of loops. In a
// register, the update could become a conditional move that every turn awaits.

#ifdef KERNEL_rare_float_total
double Total;

KERNEL void addOutliers(const int *V, size_t Rows, size_t Width, int Bound) {
  for (size_t Row = 0; Row < Rows; ++Row)
    for (size_t I = 0; I < Width; ++I)
      if (V[Row * Width + I] > Bound)
        Total += 0.5;
}

RUN(12, 4000) {
  Total = 0;
  addOutliers(In->Ints + At, 2, N / 2, 997);
  return bitsOf(Total);
}
#endif

#ifdef KERNEL_rare_float_peak
double Peak;

KERNEL void findPeak(const float *V, size_t Rows, size_t Width) {
  for (size_t Row = 0; Row < Rows; ++Row)
    for (size_t I = 0; I < Width; ++I)
      if (V[Row * Width + I] > Peak)
        Peak = V[Row * Width + I];
}

RUN(12, 4000) {
  Peak = 0.99;
  findPeak(In->Floats + At, 2, N / 2);
  return bitsOf(Peak);
}
#endif

#ifdef KERNEL_rare_hash_update
uint64_t Digest;

KERNEL void digestOver(const int *V, size_t Rows, size_t Width, int Bound) {
  for (size_t Row = 0; Row < Rows; ++Row)
    for (size_t I = 0; I < Width; ++I)
      if (V[Row * Width + I] > Bound)
        Digest = Digest * 1000003 + I;
}

RUN(12, 4000) {
  Digest = 0;
  digestOver(In->Ints + At, 2, N / 2, 997);
  return Digest;
}
#endif

#ifdef KERNEL_rare_integer_record
long Record;

KERNEL void findRecord(const int *V, size_t Rows, size_t Width) {
  for (size_t Row = 0; Row < Rows; ++Row)
    for (size_t I = 0; I < Width; ++I)
      if (V[Row * Width + I] > Record)
        Record = V[Row * Width + I];
}

RUN(12, 4000) {
  Record = 990;
  findRecord(In->Ints + At, 2, N / 2);
  return Record;
}
#endif

#ifdef KERNEL_rare_integer_total
long Excess;

KERNEL void addExcess(const int *V, size_t Rows, size_t Width, int Bound) {
  for (size_t Row = 0; Row < Rows; ++Row)
    for (size_t I = 0; I < Width; ++I)
      if (V[Row * Width + I] > Bound)
        Excess += V[Row * Width + I];
}

RUN(12, 4000) {
  Excess = 0;
  addExcess(In->Ints + At, 2, N / 2, 997);
  return Excess;
}
#endif

#ifdef KERNEL_rare_vector_total
// This one can be vectorised, and must not lose by that either.
int Readings[4000], Overshoot;

KERNEL void addOvershoot(int Bound) {
  for (size_t I = 0; I < 4000; ++I)
    if (Readings[I] > Bound)
      Overshoot += Readings[I];
}

RUN(1, 16) {
  if (!Readings[0])
    memcpy(Readings, In->Ints, sizeof Readings);
  Overshoot = 0;
  for (size_t Round = 0; Round < N; ++Round)
    addOvershoot(997);
  return Overshoot;
}
#endif

#ifdef KERNEL_frequent_errors
// Every item is invalid.
KERNEL void noteError(int *Counts, int Code) { ++Counts[Code & 15]; }

KERNEL long sumValid(const int *V, size_t N, int *Counts) {
  long Sum = 0, Squares = 0, Highest = 0;
  for (size_t I = 0; I < N; ++I) {
    if (V[I] < 1000) {
      noteError(Counts, V[I]);
      continue;
    }
    Sum += V[I];
    Squares += (long)V[I] * V[I];
    Highest = V[I] > Highest ? V[I] : Highest;
  }
  return Sum + Squares + Highest;
}

RUN(12, 4000) { return sumValid(In->Ints, N, In->Out); }
#endif

#ifdef KERNEL_mostly_non_ascii
KERNEL size_t widen(char *Out, const uint8_t *Text, size_t N, uint8_t High) {
  char *End = Out;
  for (size_t I = 0; I < N; ++I) {
    unsigned Byte = Text[I] | High;
    if (Byte < 128) {
      *End++ = Byte;
    } else {
      *End++ = 0xC0 | Byte >> 6;
      *End++ = 0x80 | (Byte & 63);
    }
  }
  return End - Out;
}

RUN(16, 4000) { return widen(In->Out, In->Bytes, N, 128); }
#endif

#ifdef KERNEL_mostly_delimiters
KERNEL size_t dropCommas(char *Out, const char *Text, size_t N) {
  char *End = Out;
  for (size_t I = 0; I < N; ++I)
    if (Text[I] == ',')
      *End++ = ' ', *End++ = '|';
    else
      *End++ = Text[I];
  return End - Out;
}

PREPARE { return memset(malloc(N), ',', N); }

RUN(16, 4000) { return dropCommas(In->Out, In->State, N); }
#endif

#ifdef KERNEL_long_skip
// Runs of padding are long, though such loops mostly end at once.
KERNEL size_t countFields(const char *Text) {
  size_t Fields = 0;
  while (*Text) {
    while (*Text == ' ')
      ++Text;
    if (*Text)
      ++Fields, ++Text;
  }
  return Fields;
}

PREPARE {
  char *Text = memset(calloc(N + 1, 1), ' ', N);
  for (size_t I = 99; I < N; I += 100)
    Text[I] = 'x';
  return Text;
}

RUN(16, 4000) { return countFields((char *)In->State + N / 8); }
#endif

#ifdef KERNEL_long_chains
// A hash table that is far too small.
struct Entry {
  struct Entry *Next;
  uint32_t Key;
};

KERNEL const struct Entry *lookUp(struct Entry *const *Buckets, uint32_t Key) {
  const struct Entry *E = Buckets[Key & 3];
  while (E && E->Key != Key)
    E = E->Next;
  return E;
}

PREPARE {
  struct Entry **Buckets = calloc(4, sizeof(struct Entry *));
  struct Entry *Entries = calloc(N, sizeof *Entries);
  for (uint32_t Key = 0; Key < N; ++Key) {
    Entries[Key] = (struct Entry){Buckets[Key & 3], Key};
    Buckets[Key & 3] = &Entries[Key];
  }
  return Buckets;
}

RUN(16, 200) {
  uint64_t Found = 0;
  for (uint32_t Key = 0; Key < N; ++Key)
    Found += lookUp(In->State, Key) != NULL;
  return Found;
}
#endif

#ifdef KERNEL_long_carry
KERNEL void increment(uint8_t *Digits, size_t N) {
  for (size_t I = 0; I < N; ++I) {
    if (Digits[I] != 9) {
      ++Digits[I];
      return;
    }
    Digits[I] = 0;
  }
}

RUN(12, 4000) {
  increment(memset(In->Out, 9, N), N);
  return N;
}
#endif

#ifdef KERNEL_null_means_default
// The path without weights is the one that runs.
KERNEL uint64_t weigh(const uint32_t *V, const uint32_t *Weights, size_t N) {
  uint64_t Hash = 0;
  if (Weights == NULL) {
    for (size_t I = 0; I < N; ++I)
      Hash += V[I] % 1000 < 500 ? V[I] : V[I] >> 3;
    return Hash;
  }
  for (size_t I = 0; I < N; ++I)
    Hash += (uint64_t)V[I] * Weights[I];
  return Hash;
}

RUN(12, 4000) { return weigh(In->Words + At, In->State, N); }
#endif

#ifdef KERNEL_coin_toss_wrap
// A test for wrapping, in a ring of two that moves by 0 or 1 at random.
KERNEL uint64_t walkRing(const uint8_t *Steps, size_t N, unsigned Size,
                         const int *Ring) {
  uint64_t Sum = 0;
  unsigned At = 0;
  for (size_t I = 0; I < N; ++I) {
    At += Steps[I] & 1;
    if (At == Size)
      At = 0;
    Sum = Sum * 3 + Ring[At];
  }
  return Sum;
}

RUN(12, 4000) { return walkRing(In->Bytes + At, N, 2, In->Ints); }
#endif

#ifdef KERNEL_coin_toss_sentinel
// Half of the items are missing.
KERNEL uint64_t fillGaps(const int *V, size_t N, int Mask) {
  uint64_t Hash = 0;
  int Last = 0;
  for (size_t I = 0; I < N; ++I) {
    int Item = V[I] | Mask;
    Last = Item == -1 ? Last : Item + (int)I;
    Hash = Hash * 5 + Last;
  }
  return Hash;
}

RUN(12, 4000) { return fillGaps(In->Ints + At, N, -2); }
#endif

#ifdef KERNEL_coin_toss_overflow
KERNEL void addSaturating(uint32_t *Out, const uint32_t *V, size_t N) {
  for (size_t I = 0; I < N; ++I) {
    uint32_t Product;
    if (__builtin_mul_overflow(V[I], 2U, &Product))
      Product = Out[0];
    Out[I + 1] = Product;
  }
}

RUN(12, 4000) {
  addSaturating(In->Out, In->Words + At, N);
  return N;
}
#endif

#ifdef KERNEL_even_switch
// Every case is as likely as the others, the default too.
KERNEL uint64_t apply(const uint8_t *Codes, size_t N) {
  uint64_t Value = 1;
  for (size_t I = 0; I < N; ++I)
    switch (Codes[I] % 7) {
    case 0:
      break;
    case 1:
      Value += I;
      break;
    case 2:
      Value ^= Value >> 7;
      break;
    case 3:
      Value *= 9;
      break;
    case 4:
      Value -= Codes[I];
      break;
    case 5:
      Value <<= 1;
      break;
    default:
      Value = ~Value;
    }
  return Value;
}

RUN(12, 4000) { return apply(In->Bytes + At, N); }
#endif

#ifdef KERNEL_empty_rows
// The inner loop is hardly ever entered.
KERNEL uint64_t sumRows(const uint32_t *Ends, const int *V, size_t N) {
  uint64_t Sum = 0;
  for (size_t Row = 0; Row < N; ++Row)
    for (uint32_t I = Ends[Row] >> 9; I < Ends[Row + 1] >> 9; ++I)
      Sum += V[I] ^ Row;
  return Sum;
}

RUN(12, 4000) { return sumRows(In->Sorted, In->Ints, N); }
#endif

// In these two, the path that looks slow is the one that is always taken.

#ifdef KERNEL_exit_never_taken
struct Cache {
  uint32_t Key, Value, Salt, Misses;
  uint32_t Table[64];
};

static uint32_t lookUp(struct Cache *C, uint32_t Key) {
  if (__builtin_expect(C->Key == Key && C->Salt != 0, 1))
    return C->Value;
  uint32_t Hash = Key * 2654435761U, Sum = C->Salt;
#pragma unroll
  for (int Round = 0; Round < 12; ++Round)
    Sum += C->Table[Hash >> 2 * Round & 63] ^ Key << Round;
  ++C->Misses;
  C->Key = Key;
  return C->Value = Sum;
}

KERNEL uint32_t lookUpAll(struct Cache *C, const uint32_t *Keys, size_t N) {
  uint32_t Sum = 0;
  for (size_t I = 0; I + 1 < N; I += 2)
    Sum += lookUp(C, Keys[I]) ^ lookUp(C, Keys[I + 1]);
  return Sum;
}

RUN(12, 4000) { return lookUpAll(In->Out, In->Words, N); }
#endif

#ifdef KERNEL_errors_are_usual
struct Log {
  uint32_t *Entries;
  size_t Used, Room;
  uint32_t Digest;
};

void logError(struct Log *L, uint32_t Code) {
  if (L->Used == L->Room)
    L->Entries = realloc(L->Entries, (L->Room *= 2) * sizeof *L->Entries);
  L->Entries[L->Used++] = Code;
  L->Digest += Code;
}

KERNEL int validate(struct Log *L, uint32_t Field) {
  if (Field != 0) {
    logError(L, Field);
    return -1;
  }
  return 0;
}

RUN(12, 4000) {
  struct Log L = {In->Out, 0, N + 1, 0};
  int Sum = 0;
  for (size_t I = 0; I < N; ++I)
    Sum += validate(&L, In->Words[I]);
  return Sum + L.Digest;
}
#endif
