// Jump tables, compare trees and floating-point branches, which take two jumps
// on x86.
// REQUIRES: all-targets-run
// RUN: %same-output %t -O2 %s | FileCheck %s
// RUN: %same-output %t -O3 -fPIC %s | FileCheck %s
// CHECK: hash 473511239

#include <stdio.h>

static volatile double Samples[] = {0.0, 1.5, __builtin_nan(""), -2.0};
static unsigned Hash;

__attribute__((noinline)) static void mix(unsigned V) { Hash = Hash * 31 + V; }

__attribute__((noinline)) static void step(unsigned Op) {
  switch (Op % 12) {
  case 0:
    mix(7);
    [[fallthrough]];
  case 1:
    Hash ^= Op;
    break;
  case 2:
    for (unsigned I = 0; I < Op % 5; ++I)
      mix(I);
    break;
  case 3:
    return;
  case 5:
    Hash += Hash >> 3;
    break;
  case 6:
    if (Samples[Op / 12 % 4] == Samples[Op / 48 % 4])
      mix(11);
    break;
  case 7:
    if (Samples[Op / 12 % 4] != 1.5)
      mix(13);
    else
      Hash -= 5;
    break;
  default:
    switch (Op) {
    case 20:
      mix(1);
      break;
    case 400:
      Hash *= 3;
      break;
    case 931 + 4:
      Hash = ~Hash;
    }
  }
  mix(Op);
}

int main(void) {
  for (unsigned Op = 0; Op < 1000; ++Op)
    step(Op);
  printf("hash %u\n", Hash);
}
