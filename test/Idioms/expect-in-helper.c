// RUN: %clang --target=x86_64-linux-gnu -O2 -S %s -o - | FileCheck %s
// RUN: %clang --target=i686-linux-gnu -fno-pic -O2 -S %s -o - | FileCheck %s
// CHECK-LABEL: {{^}}subject:
// CHECK-NOT: {{jmp|emit_trace}}
// CHECK: do_request
// CHECK: ret
// CHECK: emit_trace

/* GOOD LAYOUT: a hint returned from an inlined helper still counts. With tracing off
   there is no taken branch; emit_trace comes after the first ret. */
extern int trace_level;
extern void emit_trace(int), do_request(int);
static inline int tracing(void) { return __builtin_expect(trace_level > 2, 0); }
int subject(int id) {
  if (tracing()) emit_trace(id);
  do_request(id);
  return id;
}
