// RUN: %clang -O2 --target=x86_64-linux-gnu -S %s -o - | FileCheck %s
// RUN: %clang -O2 --target=x86_64-linux-gnu -S %s -o - \
// RUN:   -mllvm -layline-estimator=llvm | FileCheck %s --check-prefix=STOCK

// CHECK-LABEL: lowerBound:
// CHECK: Loop Header
// CHECK: cmpl
// CHECK-NEXT: cmov
// STOCK-LABEL: lowerBound:
// STOCK-NOT: cmov
// STOCK: .Lfunc_end
const int *lowerBound(const int *First, unsigned long N, int Key) {
  while (N > 1) {
    unsigned long Half = N / 2;
    First = First[Half] < Key ? First + Half : First;
    N -= Half;
  }
  return First;
}

// With keys in order, a move would make this twice as slow.
// CHECK-LABEL: lowAndHigh:
// CHECK-NOT: cmov
// CHECK: .Lfunc_end
unsigned long lowAndHigh(const int *V, unsigned long High, int Key) {
  unsigned long Low = 0;
  while (Low < High) {
    unsigned long Middle = (Low + High) / 2;
    if (V[Middle] < Key)
      Low = Middle + 1;
    else
      High = Middle;
  }
  return Low;
}

// With timers that fire in turn, a move would make this three times as slow.
// CHECK-LABEL: sink:
// CHECK-NOT: cmov
// CHECK: .Lfunc_end
unsigned long sink(long *Heap, unsigned long N) {
  unsigned long Hole = 0;
  for (unsigned long Left; (Left = 2 * Hole + 1) + 1 < N;) {
    unsigned long Child = Heap[Left + 1] < Heap[Left] ? Left + 1 : Left;
    Heap[Hole] = Heap[Child];
    Hole = Child;
  }
  return Hole;
}
