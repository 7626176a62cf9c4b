// REQUIRES: all-targets-run
// RUN: %clang --target=x86_64-linux-gnu -O2 -S %s -o - | FileCheck %s
// RUN: %clang --target=i686-linux-gnu -fno-pic -O2 -S %s -o - | FileCheck %s
// CHECK-LABEL: {{^}}subject:
// CHECK-NOT: {{jmp|fprintf}}
// CHECK: store_sample
// CHECK-NOT: {{jmp|fprintf}}
// CHECK: ret
// CHECK: fprintf

/* GOOD LAYOUT: a warning printed to stderr is rare. An iteration without the warning
   takes one branch (the back edge). */
#include <stdio.h>
extern void store_sample(int);
void subject(const int *v, int n, int limit) {
  for (int i = 0; i < n; i++) {
    if (v[i] > limit) fprintf(stderr, "warning: sample %d is out of range\n", i);
    store_sample(v[i]);
  }
}
