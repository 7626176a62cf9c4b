// REQUIRES: all-targets-run
// RUN: %clang --target=x86_64-linux-gnu -O2 -S %s -o - | FileCheck %s
// RUN: %clang --target=i686-linux-gnu -fno-pic -O2 -S %s -o - | FileCheck %s
// CHECK-LABEL: {{^}}subject:
// CHECK-NOT: {{jmp|complain}}
// CHECK: set_volume
// CHECK: ret
// CHECK: complain

/* GOOD LAYOUT: a local helper whose only job is to print to stderr is cold, and so are its
   callers' paths to it. A valid call takes no branch; complain comes after the first ret. */
#include <stdio.h>
extern void set_volume(int);
static __attribute__((noinline)) void complain(const char *what, int v) {
  fprintf(stderr, "invalid %s: %d\n", what, v);
}
int subject(int v, int max) {
  if (v > max) { complain("volume", v); v = max; }
  set_volume(v);
  return v;
}
