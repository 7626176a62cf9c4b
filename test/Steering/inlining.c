// DEFINE: %{build} = -O2 --target=x86_64-linux-gnu -S -emit-llvm %s -o -
// RUN: %clang %{build} | FileCheck %s --check-prefixes=CHECK,OURS
// RUN: clang %{build} | FileCheck %s --check-prefixes=CHECK,LLVM
// RUN: %clang %{build} -mllvm -layline-steer-inlining=false \
// RUN:   | FileCheck %s --check-prefixes=CHECK,LLVM
// RUN: %clang %{build} -mllvm -layline-growth=0 \
// RUN:   | FileCheck %s --check-prefixes=CHECK,LLVM
// The user's own threshold outranks ours, and so does -Os.
// RUN: %clang %{build} -mllvm -inline-threshold=225 \
// RUN:   | FileCheck %s --check-prefixes=CHECK,LLVM
// RUN: %clang %{build} -Os | FileCheck %s --check-prefixes=CHECK,LLVM
// RUN: %clang %{build} -Rpass=layline -Rpass-missed=layline 2>&1 \
// RUN:   | FileCheck %s --check-prefix=WHY

// The list steers it both ways.
// RUN: echo 'fun:once=hot' > %t.list && echo 'fun:marked=cold' >> %t.list
// RUN: %clang %{build} -mllvm -layline-list=%t.list -DHOT= \
// RUN:   | FileCheck %s --check-prefix=LIST
// RUN: echo 'fun:huge=hot' > %t.list
// RUN: %clang %{build} -mllvm -layline-list=%t.list -DHOT= -Rpass=layline 2>&1 \
// RUN:   | grep 'inlined huge into once'

#ifndef HOT
#define HOT __attribute__((hot))
#endif

void work(int);
#define FOUR(X) work(X), work(X + 1), work(X + 2), work(X + 3)

void large(int X) { FOUR(X), FOUR(2 * X), FOUR(3 * X); }
void huge(int X) { FOUR(X), FOUR(2 * X), FOUR(3 * X), FOUR(5 * X), FOUR(7 * X), FOUR(9 * X); }

// WHY-DAG: inlined large into marked: the call's heat is 30.00, and it adds {{[0-9]+}} instructions
// CHECK-LABEL: @marked(
// OURS-NOT: @large
// LLVM: call void @large
// CHECK: ret void
// LIST-LABEL: @marked(
// LIST: call void @large
HOT void marked(int X) { large(X); }

// WHY-DAG: kept the call to huge, whose heat is {{.*}}: it is not hot enough for the callee's size
// CHECK-LABEL: @once(
// CHECK: call void @huge
// LIST-LABEL: @once(
// LIST-NOT: @huge
// LIST: ret void
void once(int X) { huge(X); }

// WHY-DAG: kept the call to large, whose heat is 0.00: it is rare
// CHECK-LABEL: @hinted(
// CHECK: call void @large
HOT void hinted(int X) {
  if (__builtin_expect(X > 9, 0))
    large(X);
}

// CHECK-LABEL: @turnedOff(
// CHECK: call void @large
HOT __attribute__((annotate("layline-off"))) void turnedOff(int X) { large(X); }

// WHY-DAG: kept the call to large, {{.*}}: noinline call site attribute
// CHECK-LABEL: @refused(
// CHECK: call void @large
HOT void refused(int X) { [[clang::noinline]] large(X); }

void fill(char *);
void withBuffer(int X) {
  char Buffer[100];
  fill(Buffer);
  FOUR(X), FOUR(2 * X), FOUR(3 * X);
}

struct Big {
  char Bytes[1000];
} Global;
void take(struct Big);
void withArgument(int X) {
  take(Global);
  FOUR(X), FOUR(2 * X), FOUR(3 * X);
}

void withAlignment(int X) {
  _Alignas(1024) char Byte;
  fill(&Byte);
  FOUR(X), FOUR(2 * X), FOUR(3 * X);
}

// Each of those would be on the stack once for each level.
// CHECK-LABEL: @recursive(
// CHECK: call void @withBuffer
// CHECK: call void @withArgument
// CHECK: call void @withAlignment
HOT int recursive(int X) {
  withBuffer(X), withArgument(X), withAlignment(X);
  return X ? recursive(X - 1) + recursive(X - 2) * 3 % 7 : 0;
}
