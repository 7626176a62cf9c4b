// RUN: %clang --target=x86_64-linux-gnu -O2 -S %s -o - | FileCheck %s
// RUN: %clang --target=i686-linux-gnu -fno-pic -O2 -S %s -o - | FileCheck %s
// CHECK-LABEL: {{^}}subject:
// CHECK-NOT: {{jmp|undo_|ret}}
// CHECK: publish
// CHECK-NOT: jmp
// CHECK: ret
// CHECK: undo_ring

/* GOOD LAYOUT: "rc = step(); if (rc) goto undo" is failure handling. With every step
   returning 0 there is no taken branch; each undo_* call comes after publish. */
extern int open_port(void), map_ring(void), arm_irq(void);
extern void undo_port(void), undo_ring(void), publish(void);
int subject(void) {
  int rc = open_port();
  if (rc) return rc;
  rc = map_ring();
  if (rc) goto no_ring;
  rc = arm_irq();
  if (rc) goto no_irq;
  publish();
  return 0;
no_irq:  undo_ring();
no_ring: undo_port();
  return rc;
}
