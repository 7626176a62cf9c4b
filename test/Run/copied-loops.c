// Loops whose copies would compute or touch what the program does not.
//
// REQUIRES: all-targets-run
// RUN: %clang -O2 -c %s -o %t.o -Rpass=layline 2>&1 | grep -c 'behind a test' \
// RUN:   | FileCheck %s --check-prefix=COPIES
// COPIES: 5
// RUN: %same-output --default-only %t -O2 %s | FileCheck %s
// CHECK: 3 3
// CHECK-NEXT: 21
// CHECK-NEXT: 31

#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define APART __attribute__((weak))
typedef unsigned char Byte;

// The index wraps around, and only then reaches the amount.
APART void rising(Byte *Data, Byte *Amount, Byte I, Byte End) {
  do
    Data[I] += *Amount;
  while (++I < End);
}

APART void falling(Byte *Data, Byte *Amount, Byte I, Byte End) {
  do
    Data[I] += *Amount;
  while (--I > End);
}

// The first sum wraps around to the base itself. The second would overflow only
// with a stale base.
typedef signed _BitInt(8) Tiny;
APART int rebased(Tiny *Data, Tiny *Base, Tiny End) {
  Tiny I = 0;
  do
    Data[(Tiny)((unsigned _BitInt(8))*Base + (unsigned _BitInt(8))I)] = -128;
  while (*Base + I++ != End);
  return I;
}

// With a stale bound, this would never end.
APART int endless(Byte *Data, Byte *End, Byte I) {
  int Turns = 0;
  do
    Data[I] = 0, ++Turns;
  while ((I += 2) < *End);
  return Turns;
}

// A field that is never read may be misaligned, or on a closed page.
APART void wide(char *Out, const char *Header, const char *IsWide, int N) {
  for (int I = 0; I < N; ++I) {
    Out[I] = Header[8];
    if (IsWide[I])
      Out[I] += *(const int *)Header >> 3;
  }
}

APART void narrow(char *Out, const char *Header, const char *IsUsed, int N) {
  for (int I = 0; I < N; ++I) {
    Out[I] = Header[8];
    if (IsUsed[I])
      Out[I] += Header[0];
  }
}

int main(void) {
  static Byte Data[256];
  memset(Data, 1, sizeof(Data));
  rising(Data, Data + 3, 255, 20);
  printf("%d ", Data[19]);
  memset(Data, 1, sizeof(Data));
  falling(Data, Data + 250, 0, 200);
  printf("%d\n", Data[201]);
  Data[0] = 108;
  printf("%d\n", rebased((Tiny *)Data + 128, (Tiny *)Data, -108));
  Data[4] = 255;
  printf("%d\n", endless(Data, Data + 4, 200));

  static char Out[64], Never[64];
  long Page = sysconf(_SC_PAGESIZE);
  char *Pages = mmap(0, 2 * Page, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  mprotect(Pages, Page, PROT_NONE);
  wide(Out, Pages + Page + 1, Never, 64);
  narrow(Out, Pages + Page - 8, Never, 64);
}
