// REQUIRES: all-targets-run
// RUN: %clang --target=x86_64-linux-gnu -O2 -S %s -o - | FileCheck %s
// RUN: %clang --target=i686-linux-gnu -fno-pic -O2 -S %s -o - | FileCheck %s
// CHECK-LABEL: {{^}}subject:
// CHECK-NOT: {{jmp|realloc}}
// CHECK: ret
// CHECK: realloc

/* GOOD LAYOUT: a realloc that doubles the capacity runs O(log n) times in n pushes.
   A push with room left takes no branch; realloc comes after the first ret. */
#include <stdlib.h>
struct vec { long *at; size_t used, room; };
void subject(struct vec *v, long x) {
  if (v->used >= v->room) {
    v->room = v->room * 2 + 8;
    v->at = realloc(v->at, v->room * sizeof *v->at);
  }
  v->at[v->used++] = x;
}
