// DEFINE: %{clang} = %clang --target=x86_64-linux-gnu -O2 -S %s -o -
// RUN: %{clang} -mllvm -layline-order-functions > %t.s
// RUN: FileCheck %s --input-file=%t.s
// RUN: FileCheck %s --input-file=%t.s --check-prefix=SECTIONS
// RUN: %{clang} | FileCheck %s --check-prefix=OFF

// A caller and its hot callee become neighbours, and lld is told of the call.
// CHECK: {{^(inner|outer):}}
// CHECK-NOT: {{^[a-zA-Z]+:}}
// CHECK: {{^(inner|outer):}}
// CHECK: .cg_profile outer, inner

// SECTIONS-DAG: .section .text.unlikely.,{{.*$}}{{[[:space:]]+.*}}function seldom
// SECTIONS-DAG: .section .text.startup.,{{.*$}}{{[[:space:]]+.*}}function {{prepare|start}}

// OFF: {{^}}inner:
// OFF: {{^}}unrelated:
// OFF: {{^}}outer:
// OFF-NOT: .cg_profile

void work(int);
#define APART __attribute__((noinline))

APART void inner(int X) { work(X); }
APART static void seldom(int X) { work(X + 1); }
APART void unrelated(void) { work(2); }
APART static void prepare(void) { work(3); }
__attribute__((constructor)) static void start(void) { prepare(); }

void outer(int N) {
  for (int I = 0; I < N; ++I)
    inner(I);
  if (__builtin_expect(N == 77, 0))
    seldom(N);
}
