// The return address is signed before a late prologue. A copy of the early
// return between the two would leave the call described as unsigned.

// REQUIRES: all-targets-run
// RUN: %clang --driver-mode=g++ --target=aarch64-linux-gnu -O2 -static -fuse-ld=lld \
// RUN:   -mbranch-protection=pac-ret+leaf %s -o %t
// RUN: qemu-aarch64 %t | FileCheck %s
// CHECK: caught 3

#include <cstdio>

volatile unsigned Sink;

[[gnu::noinline]] unsigned mayThrow(unsigned X) {
  Sink = 0;
  if (X % 3 == 0)
    throw X;
  return X * 5;
}

[[gnu::noinline]] unsigned late(unsigned A, unsigned B) {
  if (B > 9)
    return A;
  Sink = A;
  if (A == 7) {
    B += A * 3;
    A += mayThrow(B);
  }
  return A ^ (B + A * 3);
}

int main() {
  unsigned Caught = 0;
  for (unsigned A = 0; A < 12; ++A)
    for (unsigned B = 1; B < 12; ++B)
      try {
        Sink = late(A, B);
      } catch (unsigned) {
        ++Caught;
      }
  std::printf("caught %u\n", Caught);
}
