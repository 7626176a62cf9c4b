// Under -ffast-math, a vector's approximate division may fail a guard that the
// exact one passed. The store must still have a value that the loop gave it.
//
// RUN: %clang -O2 -ffast-math %s -o %t -Rpass=layline 2>&1 | FileCheck %s
// RUN: %t
// CHECK: added a version without branches

enum { Length = 256 };
float Above[Length], Below[Length];

__attribute__((noinline)) void findLast(int *restrict Last) {
  for (int I = 0; I < Length; ++I)
    if (Above[I] / Below[I] >= 1)
      *Last = I;
}

int main(void) {
  for (int K = 1; K < 200; ++K) {
    for (int I = 0; I < Length; ++I)
      Above[I] = I == 5 ? K : 0, Below[I] = K;
    int Last = -1;
    findLast(&Last);
    if (Last != 5 && Last != -1)
      return 1;
  }
}
