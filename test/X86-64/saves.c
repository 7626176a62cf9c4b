// DEFINE: %{build} = %clang --target=x86_64-linux-gnu -O2 -S %s -o -
// RUN: %{build} | FileCheck %s --check-prefixes=CHECK,OURS
// RUN: %{build} -mllvm -layline-price-saves=false \
// RUN:   | FileCheck %s --check-prefixes=CHECK,LLVM
// RUN: %{build} -mllvm -regalloc-csr-first-time-cost=0 \
// RUN:   | FileCheck %s --check-prefixes=CHECK,LLVM

struct Buffer {
  int *Next, *End;
};
void grow(struct Buffer *);

#define APPEND                                                                 \
  if (__builtin_expect(B->Next == B->End, 0))                                  \
    grow(B);                                                                   \
  *B->Next++ = Value;

// CHECK-LABEL: {{^}}append:
// OURS-NOT: push
// LLVM: push
// CHECK: retq
void append(struct Buffer *B, int Value) { APPEND }

// The price does not outlast the function that it was set for.
// CHECK-LABEL: {{^}}turnedOff:
// CHECK: pushq %rbx
// CHECK: retq
__attribute__((annotate("layline-off"))) void turnedOff(struct Buffer *B,
                                                        int Value) {
  APPEND
}
