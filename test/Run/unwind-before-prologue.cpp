// A call must not stand ahead of a shrink-wrapped prologue, where the unwind
// table knows no frame. Each call of f throws in its turn.

// REQUIRES: all-targets-run
// RUN: %same-output %t -O2 %s | FileCheck %s
// DEFINE: %{others} = %same-output --targets aarch64,riscv64 %t %s
// RUN: %{others} -O3 -fno-asynchronous-unwind-tables | FileCheck %s
// A prologue that probes the stack has several blocks.
// RUN: %{others} -O2 -fstack-clash-protection -DFRAME=300000 | FileCheck %s
// CHECK: caught 6

extern "C" int printf(const char *, ...);

#define OPAQUE __attribute__((weak))
#ifndef FRAME
#define FRAME 0
#endif

int G[99], Countdown;

OPAQUE void b(int) {
  if (Countdown-- == 0)
    throw 1;
}

OPAQUE int a(int X) {
  b(X);
  return 0;
}

OPAQUE int f(int X) {
  if (X == 3) {
    volatile char Frame[FRAME + 1];
    if (FRAME)
      Frame[X] = 0;
    b(X);
    if (!a(50))
      b(26);
    G[50]++;
    G[20] = a(1);
    G[17] = a(1);
    b(99);
  }
  return 0;
}

int main() {
  int Caught = 0;
  for (int Turn = 0; Turn < 9; ++Turn) {
    Countdown = Turn;
    try {
      f(3);
    } catch (int) {
      ++Caught;
    }
  }
  printf("caught %d\n", Caught);
}
