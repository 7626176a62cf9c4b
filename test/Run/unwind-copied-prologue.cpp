// The prologue stands where two paths join, in a block that tail duplication
// would copy into both. LLVM's unwind table is then wrong for one of them, in
// stock clang too, so there is no stock output to compare with.

// REQUIRES: all-targets-run
// DEFINE: %{machine} =
// DEFINE: %{options} =
// DEFINE: %{check} = %clang --driver-mode=g++ --target=%{machine}-linux-gnu -O3 \
// DEFINE:   -fomit-frame-pointer -static -fuse-ld=lld -mllvm -verify-machineinstrs \
// DEFINE:   %{options} %s -o %t && timeout 60 qemu-%{machine} %t | FileCheck %s
// REDEFINE: %{machine} = aarch64
// RUN: %{check}
// REDEFINE: %{options} = -mllvm -layline-scheduler=normal
// RUN: %{check}
// REDEFINE: %{options} = -mllvm -layline-scheduler=random -mllvm -layline-estimator=llvm
// RUN: %{check}
// REDEFINE: %{machine} = riscv64
// RUN: %{check}
// CHECK: caught 12

extern "C" int printf(const char *, ...);

int G[99], Countdown, Result;

__attribute__((weak)) int a(int) {
  if (Countdown-- == 0)
    throw 1;
  return Result;
}

__attribute__((weak)) int f(int X, int Y, int *P) {
  if (X == 0)
    return 0;
  if (Y > 3)
    G[1] = X * Y, G[7] = 3, G[9] = X;
  else
    G[2] = X / Y, *P = 1, G[11] = Y;
  if (a(1))
    a(2), G[3]++, a(3);
  else
    a(4), G[8]--, a(9);
  return 1;
}

int main() {
  int Caught = 0;
  for (int Turn = 0; Turn < 12; ++Turn) {
    Countdown = Turn % 3, Result = Turn / 3 % 2;
    try {
      f(1, Turn < 6 ? 2 : 5, G);
    } catch (int) {
      ++Caught;
    }
  }
  printf("caught %d\n", Caught);
}
