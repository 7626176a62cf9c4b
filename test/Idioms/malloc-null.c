// REQUIRES: all-targets-run
// RUN: %clang --target=x86_64-linux-gnu -O2 -S %s -o - | FileCheck %s
// RUN: %clang --target=i686-linux-gnu -fno-pic -O2 -S %s -o - | FileCheck %s
// CHECK-LABEL: {{^}}subject:
// CHECK: malloc
// CHECK-NOT: {{jmp|drop_caches}}
// CHECK: keep_node
// CHECK-NOT: {{jmp|drop_caches}}
// CHECK: ret
// CHECK: drop_caches

/* GOOD LAYOUT: malloc almost never fails. An iteration that gets its memory takes one
   branch, and drop_caches comes after the first ret. */
#include <stdlib.h>
extern void *drop_caches(size_t);
extern void keep_node(void *);
int subject(int n) {
  for (int i = 0; i < n; i++) {
    void *p = malloc(48);
    if (!p) p = drop_caches(48);
    keep_node(p);
  }
  return n;
}
