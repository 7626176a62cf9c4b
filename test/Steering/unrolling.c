// Loops are unrolled, interleaved and padded as stock LLVM does it.

// DEFINE: %{build} = --target=x86_64-linux-gnu -c %s -o %t -Rpass='loop-.*'
// DEFINE: %{level} =
// DEFINE: %{compare} = clang %{build} %{level} 2> %t.stock && \
// DEFINE:   %clang %{build} %{level} 2> %t.ours && diff %t.stock %t.ours
// REDEFINE: %{level} = -O3 -march=x86-64-v3 -funroll-loops
// RUN: %{compare}
// REDEFINE: %{level} = -O2
// RUN: %{compare}
// RUN: FileCheck %s < %t.ours
// RUN: %clang --target=x86_64-linux-gnu -O2 -S %s -o - | FileCheck %s --check-prefix=PAD

// CHECK: unrolled loop by a factor of 4 with run-time trip count
unsigned hash(const char *Text, long Length) {
  unsigned Hash = 0;
  for (long I = 0; I < Length; ++I)
    Hash = Hash * 33 ^ Text[I];
  return Hash;
}

// CHECK: vectorized loop (vectorization width: 4, interleaved count: 2)
int sum(const int *Values, long Length) {
  int Sum = 0;
  for (long I = 0; I < Length; ++I)
    Sum += Values[I];
  return Sum;
}

void mark(long);

// PAD-LABEL: {{^}}sweep:
// PAD: .p2align 4{{$}}
// PAD-NEXT: Loop Header
void sweep(long Length) {
  for (long I = 0; I < Length; ++I)
    mark(I);
}
