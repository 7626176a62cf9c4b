// RUN: %clang --target=x86_64-linux-gnu -O2 -S %s -o - | FileCheck %s
// CHECK-LABEL: {{^}}subject:
// CHECK-NOT: {{^.j}}
// CHECK: {{j(l|le)}} quick_route
// CHECK: jmp slow_route

/* GOOD LAYOUT: the hinted side of two tail calls is reached by the first branch executed
   (a conditional tail call to quick_route), not by a not-taken branch and then a jmp. */
extern void quick_route(int), slow_route(int);
void subject(int n) {
  if (__builtin_expect(n < 64, 1)) quick_route(n); else slow_route(n);
}
