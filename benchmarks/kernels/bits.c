// Bit tricks and integer arithmetic.

#include "Kernel.h"

#ifdef KERNEL_hamming_distance
KERNEL unsigned hamming(const uint32_t *A, const uint32_t *B, size_t N) {
  unsigned Count = 0;
  for (size_t I = 0; I < N; ++I)
    Count += __builtin_popcount(A[I] ^ B[I]);
  return Count;
}

RUN(8, 2000) { return hamming(In->Words, In->Words + 2048, N); }
#endif

#ifdef KERNEL_list_set_bits
KERNEL size_t listSetBits(uint32_t *Out, const uint32_t *Set, size_t N) {
  size_t Count = 0;
  for (size_t I = 0; I < N; ++I)
    for (uint32_t Bits = Set[I]; Bits; Bits &= Bits - 1)
      Out[Count++] = I * 32 + __builtin_ctz(Bits);
  return Count;
}

RUN(4, 500) { return listSetBits(In->Out, In->Words + At, N); }
#endif

#ifdef KERNEL_pack_bits
KERNEL size_t pack(uint8_t *Out, const uint32_t *V, size_t N, int Width) {
  uint64_t Pending = 0;
  int Bits = 0;
  size_t Size = 0;
  for (size_t I = 0; I < N; ++I) {
    Pending |= (uint64_t)(V[I] & ((1U << Width) - 1)) << Bits;
    for (Bits += Width; Bits >= 8; Bits -= 8) {
      Out[Size++] = Pending;
      Pending >>= 8;
    }
  }
  if (Bits)
    Out[Size++] = Pending;
  return Size;
}

RUN(12, 2000) { return pack(In->Out, In->Words, N, 11); }
#endif

#ifdef KERNEL_greatest_divisor
static uint32_t gcd(uint32_t A, uint32_t B) {
  while (B) {
    uint32_t Rest = A % B;
    A = B;
    B = Rest;
  }
  return A;
}

KERNEL size_t countCoprime(const uint32_t *V, size_t N) {
  size_t Count = 0;
  for (size_t I = 1; I < N; ++I)
    Count += gcd(V[I - 1], V[I]) == 1;
  return Count;
}

RUN(4, 500) { return countCoprime(In->Words + At, N); }
#endif

#ifdef KERNEL_modular_power
enum { Modulus = 1000000007 };

static uint64_t power(uint64_t Base, uint32_t Exponent) {
  uint64_t Result = 1;
  for (; Exponent; Exponent >>= 1) {
    if (Exponent & 1)
      Result = Result * Base % Modulus;
    Base = Base * Base % Modulus;
  }
  return Result;
}

KERNEL uint64_t sumPowers(const uint32_t *V, size_t N) {
  uint64_t Sum = 0;
  for (size_t I = 0; I < N; ++I)
    Sum += power(I + 2, V[I]);
  return Sum;
}

RUN(4, 200) { return sumPowers(In->Words + At, N); }
#endif

#ifdef KERNEL_prime_sieve
#include <string.h>

KERNEL int countPrimes(char *Composite, int N) {
  int Count = 0;
  memset(Composite, 0, N);
  for (int I = 2; I < N; ++I) {
    if (Composite[I])
      continue;
    ++Count;
    for (int J = 2 * I; J < N; J += I)
      Composite[J] = 1;
  }
  return Count;
}

RUN(50, 20000) { return countPrimes(In->Out, N); }
#endif
