// REQUIRES: all-targets-run
// RUN: %same-output --default-only %t -O2 -g -Xclang -llvm-verify-each %s -lstdc++ | FileCheck %s
// RUN: %clang -O2 -c %s -o %t.o -Rpass=layline 2>&1 | FileCheck %s --check-prefix=FIRED
// CHECK: 1023 nodes, 3 thrown, 100 destroyed, 20 slow, sum 3834

#include <cstdio>

struct Wide {
  long A, B, C, D, E;
};

static int Slow, Destroyed;
volatile int Limit = 100;

struct Guard {
  ~Guard() { ++Destroyed; }
};

#define BULK                                                                   \
  for (int I = 0; I < Limit - 100; ++I)                                        \
  printf("%d %d\n", I, Slow), printf("%d\n", I * 3), printf("%d\n", I * 5),    \
      printf("%d %d\n", I, Destroyed), printf("%d\n", I * 7),                  \
      printf("%d\n", I * 9), printf("%d\n", I * 11), printf("%d\n", I * 13)

// It returns through a hidden pointer, and its slow path may throw.
// FIRED-DAG: inlined the early exit of {{.*}}make{{.*}} into main
Wide make(signed char X) {
  if (__builtin_expect_with_probability(X % 5 != 0, 1, 0.95))
    return {X, 0, 0, 0, 0};
  ++Slow;
  BULK;
  BULK;
  BULK;
  BULK;
  BULK;
  BULK;
  if (X % 40 == 0)
    throw X;
  return {0, 0, 0, 0, X};
}

// FIRED-DAG: inlined the early exit of {{.*}}count{{.*}} into {{.*}}count
__attribute__((hot)) unsigned count(unsigned Depth) {
  if (Depth == 0)
    return 0;
  unsigned Left = count(Depth - 1), Right = count(Depth - 1);
  BULK;
  return Left + Right + 1;
}

__attribute__((hot)) int main() {
  int Thrown = 0;
  long Sum = 0;
  for (int I = 0; I < Limit; ++I)
    try {
      Guard G;
      Wide W = make(I);
      Sum += W.A - W.E / 5;
    } catch (signed char) {
      ++Thrown;
    }
  printf("%u nodes, %d thrown, %d destroyed, %d slow, sum %ld\n", count(Limit / 10),
         Thrown, Destroyed, Slow, Sum);
}
