// REQUIRES: all-targets-run
// RUN: %same-output %t -Os %s | FileCheck %s
// RUN: %same-output %t -O2 %s | FileCheck %s
// RUN: %clang --target=x86_64-linux-gnu -Os -S -o - %s | FileCheck %s --check-prefix=ASM
// CHECK: 4069289392
// ASM: j{{e|ne}} b {{.*}}TAILCALL

// At -Os on x86 this has conditional tail calls: unanalyzable blocks that fall
// through.
#include <stdio.h>
#define W __attribute__((weak, noinline, visibility("hidden")))
unsigned h;
volatile int v;
W void b(void) { h = h * 17 + 1; }
W void c(void) { h = h * 13 + 2; }
W void d(void) { h = h * 7 + 3; }
W void f(void) {
  if (v == 1) {
    b();
    return;
  }
  h += 3;
  if (v > 20) {
    c();
    return;
  }
  if (v & 2) {
    h ^= v;
    if (v & 4) {
      d();
      return;
    }
    h++;
  } else if (v & 8)
    h *= 5;
  h += v;
}
int main() {
  for (v = 0; v < 40; v++)
    f();
  printf("%u\n", h);
}
