// RUN: %clang --target=x86_64-linux-gnu -O2 -S %s -o - | FileCheck %s
// RUN: %clang --target=i686-linux-gnu -fno-pic -O2 -S %s -o - | FileCheck %s
// CHECK-LABEL: {{^}}subject:
// CHECK: nop
// CHECK-NOT: jmp
// CHECK: handle_packet
// CHECK-NOT: jmp
// CHECK: ret
// CHECK: probe_fired

/* GOOD LAYOUT (guard): the fall-through of an asm goto stays next to it; a normal iteration
   takes one branch, and probe_fired comes after the first ret. */
extern void probe_fired(int), handle_packet(int);
static inline __attribute__((always_inline)) int probe_on(void) {
  asm goto("nop" : : : : yes);
  return 0;
yes: return 1;
}
int subject(int n) {
  for (int i = 0; i < n; i++) { if (probe_on()) probe_fired(i); handle_packet(i); }
  return n;
}
