// DEFINE: %{build} = -O2 --target=x86_64-linux-gnu -S -emit-llvm %s -o -
// RUN: %clang %{build} | FileCheck %s --check-prefixes=CHECK,OURS
// RUN: %clang %{build} -mllvm -layline-steer-unrolling=false \
// RUN:   | FileCheck %s --check-prefixes=CHECK,LLVM

// CHECK-LABEL: @hash(
// OURS-COUNT-1: load i8
// OURS-NOT: load i8
// LLVM-COUNT-4: load i8
unsigned hash(const char *Text, long Length) {
  unsigned Hash = 0;
  for (long I = 0; I < Length; ++I)
    Hash = Hash * 33 ^ Text[I];
  return Hash;
}

// CHECK-LABEL: @asked(
// CHECK-COUNT-4: load i8
unsigned asked(const char *Text, long Length) {
  unsigned Hash = 0;
#pragma unroll 4
  for (long I = 0; I < Length; ++I)
    Hash = Hash * 33 ^ Text[I];
  return Hash;
}

// CHECK-LABEL: @sum(
// CHECK-COUNT-4: load double
double sum(const double *Values, long Length) {
  double Sum = 0;
  for (long I = 0; I < Length; ++I)
    Sum += Values[I];
  return Sum;
}
