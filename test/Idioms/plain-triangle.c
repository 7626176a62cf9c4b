// RUN: %clang --target=x86_64-linux-gnu -O2 -S %s -o - | FileCheck %s
// RUN: %clang --target=i686-linux-gnu -fno-pic -O2 -S %s -o - | FileCheck %s
// CHECK-LABEL: {{^}}subject:
// CHECK-NOT: jmp
// CHECK: step_left
// CHECK-NOT: jmp
// CHECK: step_right
// CHECK-NOT: jmp
// CHECK: finish_step
// CHECK-NOT: jmp
// CHECK: ret
// CHECK-NEXT: .Lfunc_end

/* GOOD LAYOUT (guard): nothing says which way these tests go, so neither block is moved
   out of line: the function holds no unconditional jmp and does not grow. */
extern void step_left(void), step_right(void), finish_step(void);
int subject(int a, int b, int c) {
  if (a < b) step_left();
  if (b < c) step_right();
  finish_step();
  return 1;
}
