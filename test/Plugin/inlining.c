// DEFINE: %{build} = -O2 --target=x86_64-linux-gnu -S -emit-llvm %s -o -
// RUN: %clang %{build} | FileCheck %s
// RUN: clang %{build} | FileCheck %s --check-prefix=LLVM
// RUN: %clang %{build} -mllvm -layline-steer-inlining=false \
// RUN:   | FileCheck %s --check-prefix=LLVM
// The user's own threshold outranks ours.
// RUN: %clang %{build} -mllvm -inline-threshold=225 \
// RUN:   | FileCheck %s --check-prefix=LLVM

void work(int), reportError(void);
#define FOUR(X) work(X), work(X + 1), work(X + 2), work(X + 3)

void large(int X) { FOUR(X), FOUR(2 * X), FOUR(3 * X); }
void small(int X) { FOUR(X); }

// CHECK-LABEL: @caller(
// CHECK-NOT: @large
// CHECK: call void @small
// CHECK-NOT: @large
// CHECK: ret void
// LLVM-LABEL: @caller(
// LLVM-NOT: @small
// LLVM: call void @large
// LLVM-NOT: @small
// LLVM: ret void
void caller(int X) {
  large(X);
  if (X > 9) {
    reportError();
    small(X);
  }
}

void smallOf(int *X) { FOUR(*X); }

// To keep the call would keep Local in memory on the usual path.
// CHECK-LABEL: @passesLocal(
// CHECK-NOT: alloca
// CHECK: ret void
void passesLocal(int Local) {
  if (Local > 9) {
    reportError();
    smallOf(&Local);
  }
  work(Local);
}

// Each test is a toss-up, so the call is not known to be rare.
// CHECK-LABEL: @behindGuards(
// CHECK-NOT: @small
// CHECK: ret void
void behindGuards(int A, int B, int C, int D, int E) {
  if (A < B) {
    work(1);
    if (B < C) {
      work(2);
      if (C < D) {
        work(3);
        if (D < E) {
          work(4);
          if (A + B < E)
            small(A);
        }
      }
    }
  }
}
