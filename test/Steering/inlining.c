// DEFINE: %{build} = -O2 --target=x86_64-linux-gnu -S -emit-llvm %s -o -
// RUN: %clang %{build} | FileCheck %s --check-prefixes=CHECK,OURS
// RUN: clang %{build} | FileCheck %s --check-prefixes=CHECK,LLVM
// RUN: %clang %{build} -mllvm -layline-steer-inlining=false \
// RUN:   | FileCheck %s --check-prefixes=CHECK,LLVM
// The user's own threshold outranks ours.
// RUN: %clang %{build} -mllvm -inline-threshold=225 \
// RUN:   | FileCheck %s --check-prefixes=CHECK,LLVM
// RUN: %clang %{build} -Rpass=layline 2>&1 | FileCheck %s --check-prefix=WHY
// RUN: %clang %{build} -mllvm -layline-steer-inlining=false \
// RUN:   | %opt -layline-steer-inlining -passes=layline-inline -S \
// RUN:   | FileCheck %s --check-prefixes=CHECK,OURS

// Under LTO it is done in the link, where the user's threshold still counts.
// DEFINE: %{flags} =
// DEFINE: %{link} = %clang -O2 -fPIC -c %s -o %t.o -mllvm -layline-lto %{flags} && \
// DEFINE:   ld.lld -shared -Bsymbolic --load-pass-plugin=%plugin %t.o -o %t.so \
// DEFINE:     -mllvm -pass-remarks=layline 2>&1
// REDEFINE: %{flags} = -flto
// RUN: %{link} | FileCheck %s --check-prefix=WHY
// REDEFINE: %{flags} = -flto=thin
// RUN: %{link} | FileCheck %s --check-prefix=WHY
// REDEFINE: %{flags} = -flto -mllvm -inline-threshold=225
// RUN: %{link} | not grep inlined

void work(int), reportError(void);
#define FOUR(X) work(X), work(X + 1), work(X + 2), work(X + 3)

void large(int X) { FOUR(X), FOUR(2 * X), FOUR(3 * X); }
void small(int X) { FOUR(X); }

// WHY: inlined large into hot, where it is called 1.00 times in each run
// CHECK-LABEL: @hot(
// OURS-NOT: @large
// LLVM: call void @large
// CHECK: ret void
void hot(int X) { large(X); }

// What LLVM inlines is inlined, however rare it is guessed to be.
// CHECK-LABEL: @rare(
// CHECK-NOT: @small
// CHECK: call void @large
// CHECK-NOT: @small
// CHECK: ret void
void rare(int X) {
  if (X > 9) {
    reportError();
    small(X);
    large(X);
  }
}

// A wrapper is inlined before it can grow too large for that.
void wrapper(int X) {
  work(0), work(1);
  large(X);
}

// CHECK-LABEL: @throughWrapper(
// CHECK-NOT: @wrapper
// CHECK: ret void
void throughWrapper(int X) {
  if (X > 9) {
    reportError();
    wrapper(X);
  }
}

// CHECK-LABEL: @turnedOff(
// CHECK: call void @large
__attribute__((annotate("layline-off"))) void turnedOff(int X) { large(X); }

// CHECK-LABEL: @refused(
// CHECK: call void @large
void refused(int X) { [[clang::noinline]] large(X); }

void fill(char *);
void withBuffer(int X) {
  char Buffer[1000];
  fill(Buffer);
  FOUR(X), FOUR(2 * X), FOUR(3 * X);
}

// The buffer would be on the stack once for each level.
// CHECK-LABEL: @recursive(
// CHECK: call void @withBuffer
int recursive(int X) {
  withBuffer(X);
  return X ? recursive(X - 1) * 3 % 7 : 0;
}
