// Hash functions, checksums and hash tables.

#include "Kernel.h"

#ifdef KERNEL_fnv_hash
KERNEL uint32_t hash(const char *Text, size_t N) {
  uint32_t Hash = 2166136261U;
  for (size_t I = 0; I < N; ++I)
    Hash = (Hash ^ (uint8_t)Text[I]) * 16777619;
  return Hash;
}

RUN(12, 4000) { return hash(In->Text, N); }
#endif

#ifdef KERNEL_crc_by_table
#include <stdlib.h>

KERNEL uint32_t crc(const uint32_t *Table, const uint8_t *Data, size_t N) {
  uint32_t Crc = ~0U;
  while (N--)
    Crc = Table[(Crc ^ *Data++) & 255] ^ Crc >> 8;
  return ~Crc;
}

PREPARE {
  uint32_t *Table = malloc(256 * sizeof *Table);
  for (uint32_t I = 0; I < 256; ++I) {
    Table[I] = I;
    for (int Bit = 0; Bit < 8; ++Bit)
      Table[I] = Table[I] >> 1 ^ (Table[I] & 1 ? 0xedb88320 : 0);
  }
  return Table;
}

RUN(12, 4000) { return crc(In->State, In->Bytes, N); }
#endif

#ifdef KERNEL_adler_checksum
KERNEL uint32_t adler(const uint8_t *Data, size_t N) {
  uint32_t A = 1, B = 0;
  for (size_t I = 0; I < N; ++I) {
    A = (A + Data[I]) % 65521;
    B = (B + A) % 65521;
  }
  return B << 16 | A;
}

RUN(12, 4000) { return adler(In->Bytes, N); }
#endif

#ifdef KERNEL_hash_each
static uint32_t scramble(uint32_t X) {
  X = (X ^ X >> 15) * 0x9e3779b1;
  X = (X ^ X >> 13) * 0x85ebca77;
  return X ^ X >> 16;
}

KERNEL void hashEach(uint32_t *Out, const uint32_t *Keys, size_t N,
                     uint32_t Seed) {
  for (size_t I = 0; I < N; ++I)
    Out[I] = scramble(Keys[I] + Seed);
}

RUN(12, 2000) {
  hashEach(In->Out, In->Words, N, At);
  return 0;
}
#endif

#ifdef KERNEL_open_addressing
#include <string.h>

static int insert(int *Slots, size_t Mask, int Key) {
  size_t I = Key * 2654435761U >> 16 & Mask;
  while (Slots[I] != -1) {
    if (Slots[I] == Key)
      return 0;
    I = (I + 1) & Mask;
  }
  Slots[I] = Key;
  return 1;
}

KERNEL size_t countDistinct(int *Slots, const uint32_t *V, size_t N) {
  size_t Size = 8, Count = 0;
  while (Size < 2 * N)
    Size *= 2;
  memset(Slots, -1, Size * sizeof *Slots);
  for (size_t I = 0; I < N; ++I)
    Count += insert(Slots, Size - 1, V[I] & 0x1fff);
  return Count;
}

RUN(12, 2000) { return countDistinct(In->Out, In->Words + At, N); }
#endif
