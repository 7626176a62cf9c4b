// RUN: %clang --target=x86_64-linux-gnu -O2 -S %s -o - | FileCheck %s
// RUN: %clang --target=i686-linux-gnu -fno-pic -O2 -S %s -o - | FileCheck %s
// CHECK-LABEL: {{^}}subject:
// CHECK-NOT: show_progress
// CHECK: crunch
// CHECK-NOT: {{jmp|show_progress}}
// CHECK: ret
// CHECK: show_progress

/* GOOD LAYOUT: i counts up by one, so i % 1000 == 0 holds once in 1000 iterations.
   The other iterations take one branch (the back edge). */
extern void show_progress(unsigned), crunch(unsigned);
void subject(unsigned n) {
  for (unsigned i = 1; i < n; i++) {
    if (i % 1000 == 0) show_progress(i);
    crunch(i);
  }
}
