// DEFINE: %{build} = %clang -O2 -fno-vectorize -fno-unroll-loops -S %s -o - \
// DEFINE:   -mllvm -layline-copy-loops=false
// RUN: %{build} --target=x86_64-linux-gnu -emit-llvm | FileCheck %s
// RUN: %{build} --target=i686-linux-gnu -emit-llvm | FileCheck %s
// RUN: %{build} --target=sparc64-linux-gnu -emit-llvm | FileCheck %s
// RUN: %{build} -Rpass=layline -Rpass-missed=layline -fno-caret-diagnostics \
// RUN:   2>&1 > /dev/null | grep -E 'a register|a store' | sort -t: -k2n \
// RUN:   | FileCheck %s --check-prefix=WHY
// RUN: %{build} -mllvm -layline-promote=false -Rpass=layline 2>&1 \
// RUN:   | not grep 'in a register'
// RUN: %{build} -fsanitize=thread -Rpass=layline 2>&1 | not grep 'in a register'
// RUN: %{build} -Os -Rpass=layline 2>&1 | not grep 'in a register'
// RUN: %{build} --target=i686-linux-gnu -Rpass-missed=layline 2>&1 > /dev/null \
// RUN:   | FileCheck %s --check-prefix=X87

// The counters that clang really makes are left alone.
// DEFINE: %{counted} = -Rpass=layline 2>&1 | not grep -E 'kept (__|a loc)'
// RUN: %{build} -fprofile-instr-generate %{counted}
// RUN: %{build} -fprofile-generate -mllvm -runtime-counter-relocation %{counted}
// RUN: %{build} -fprofile-arcs %{counted}

// With the store out of the way, the loop is a reduction.
// RUN: %clang -O2 --target=x86_64-linux-gnu -c %s -o %t -Rpass=loop-vectorize \
// RUN:   2>&1 | FileCheck %s --check-prefix=VECTOR

int Count, Limit, Table[1000], Grid[100][100];
volatile int Port;
_Atomic int Turn;
void report(void);

// The store comes once, behind the loop, and only if the loop made one.
// CHECK-LABEL: @simple(
// CHECK: load i32, ptr @Count
// CHECK-NOT: @Count
// CHECK: %[[CLEAN:[0-9]+]] = icmp eq i32 %{{[0-9]+}}, 0
// CHECK-NEXT: br i1 %[[CLEAN]], label %{{[0-9]+}}, label %[[STORE:[0-9]+]]
// CHECK: [[STORE]]:
// CHECK-NEXT: store i32 {{.*}}, ptr @Count
// CHECK-NOT: @Count
// CHECK: ret void
// VECTOR: :[[@LINE+3]]:{{.*}} vectorized loop
// WHY: :[[@LINE+4]]:{{.*}} kept Count in a register across a loop of depth 1 [
void simple(void) {
  for (int I = 0; I < 1000; ++I)
    if (Table[I] > 7)
      Count += Table[I];
}

// WHY-NEXT: kept Count in a register across a loop of depth 1 [
// CHECK-LABEL: @nested(
// CHECK-COUNT-1: store i32 {{.*}}, ptr @Count
// CHECK-NOT: store
// CHECK: ret void
void nested(void) {
  for (int I = 0; I < 100; ++I)
    for (int J = 0; J < 100; ++J)
      if (Grid[I][J] > 7)
        Count += Grid[I][J];
}

// WHY-NEXT: kept Count in a register across a loop of depth 2 [
void callInOuterLoop(void) {
  for (int I = 0; I < 100; ++I) {
    report();
    for (int J = 0; J < 100; ++J)
      if (Grid[I][J] > 7)
        Count += Grid[I][J];
  }
}

// WHY-NEXT: kept Count in a register {{.*}}, but for 1 rare call
// CHECK-LABEL: @rareCall(
// CHECK: store i32 {{.*}}, ptr @Count
// CHECK: call void @report
// CHECK-NEXT: load i32, ptr @Count
void rareCall(void) {
  for (int I = 0; I < 1000; ++I) {
    if (Table[I] > 7)
      Count += Table[I];
    if (__builtin_expect(Table[I] < 0, 0))
      report();
  }
}

// WHY-NEXT: kept Limit in a register
// CHECK-LABEL: @onlyRead(
// CHECK-NOT: store {{.*}} @Limit
// CHECK: ret i32
int onlyRead(void) {
  int Sum = 0;
  for (int I = 0; I < 1000; ++I) {
    if (__builtin_expect(Table[I] < 0, 0))
      report();
    if (__builtin_expect(Table[I] > 7, 1))
      Sum ^= Sum * Limit + 1;
  }
  return Sum;
}

// WHY-NEXT: its calls are not rare
void frequentCall(void) {
  for (int I = 0; I < 1000; ++I)
    if (Table[I] > 7) {
      Count += Table[I];
      report();
    }
}

// WHY-NEXT: another access might alias it
void aliased(int *Values) {
  for (int I = 0; I < 1000; ++I)
    if (Values[I] > 7)
      Count += Values[I];
}

// WHY-NEXT: the loop has an atomic or volatile access
void withVolatile(void) {
  for (int I = 0; I < 1000; ++I)
    if (Port > 7)
      ++Count;
}

// WHY-NEXT: the loop has an atomic or volatile access
void withAtomic(void) {
  for (int I = 0; I < 1000; ++I)
    if (Turn > 7)
      ++Count;
}

// WHY-NEXT: to load it before the loop might trap
void mayBeNull(short *Sum) {
  for (int I = 0; I < 1000; ++I)
    if (Table[I] > 7)
      *Sum = *Sum * 3 + Table[I];
}

// WHY-NEXT: a call might use it
void mayBeFreed(short *Sum) {
  for (int I = 0; I < 1000; ++I) {
    if (Table[I] > 7)
      *Sum = I;
    if (__builtin_expect(Table[I] < 0, 0))
      report();
  }
}

// X87: an x87 register would not round it
double Total;
void rounded(void) {
  for (int I = 0; I < 1000; ++I)
    if (Table[I] > 7)
      Total += Table[I] / 3.0;
}

// A rare update must not become a chain of selects that every turn waits for.
// CHECK-LABEL: @staysABranch(
// CHECK-NOT: select
// CHECK: ret void
// WHY: kept Hash in a register
unsigned Hash;
void staysABranch(void) {
  for (int I = 0; I < 1000; ++I)
    if (Table[I] > 7)
      Hash = Hash * 33 + I;
}
