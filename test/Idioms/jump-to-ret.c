// RUN: %clang --target=x86_64-linux-gnu -O2 -S %s -o - | FileCheck %s
// RUN: %clang --target=i686-linux-gnu -fno-pic -O2 -S %s -o - | FileCheck %s
// CHECK-LABEL: {{^}}subject:
// CHECK-NOT: jmp
// CHECK: .Lfunc_end

/* GOOD LAYOUT: no unconditional jmp lands directly on a ret (the ret is shorter than the jmp). */
int subject(int *slot) {
  asm goto("cmpl $0, %0; je %l[empty]" : : "m"(*slot) : "cc" : empty, broken);
  return 5;
empty:
  asm goto("pause" : : : : broken);
  return 5;
broken:
  return 9;
}
