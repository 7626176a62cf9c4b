// RUN: %clang --target=x86_64-linux-gnu -O2 -S %s -o - | FileCheck %s
// RUN: %clang --target=x86_64-linux-gnu -O2 -S %s -o - -falign-loops=16 \
// RUN:   | FileCheck %s --check-prefix=ASKED

void work(int, int, int, int);

// The loop is 9 bytes, so it fits in a fetch unless 8 or fewer are left.
// CHECK-LABEL: {{^}}tight:
// CHECK: .p2align 4, , 8
void tight(volatile int *Port, int N) {
  for (int I = 1; __builtin_expect(I != N, 1); I *= 3)
    *Port = I;
}

// CHECK-LABEL: {{^}}wide:
// CHECK-NOT: .p2align
// CHECK: .Lfunc_end
// ASKED-LABEL: {{^}}wide:
// ASKED: .p2align 4{{$}}
// ASKED: Loop Header
void wide(int N) {
  do {
    work(1, 2, 3, 4);
    work(5, 6, 7, 8);
    work(9, 10, 11, 12);
  } while (--N);
}

// CHECK-LABEL: {{^}}hinted:
// CHECK: .p2align 4{{$}}
// CHECK: Loop Header
void hinted(int N) {
  [[clang::code_align(16)]] do {
    work(1, 2, 3, 4);
    work(5, 6, 7, 8);
    work(9, 10, 11, 12);
  } while (--N);
}
