// RUN: %clang --target=x86_64-linux-gnu -O2 -S %s -o - | FileCheck %s
// RUN: %clang --target=i686-linux-gnu -fno-pic -O2 -S %s -o - | FileCheck %s
// CHECK-LABEL: {{^}}subject:
// An ordinary byte falls from the top of the loop to the jump back.
// CHECK: [[TOP:.LBB0_[0-9]+]]: {{.*}}Loop Header
// CHECK-NOT: {{jmp|end_of_}}
// CHECK: plain_byte
// CHECK-NOT: {{jmp|call}}
// CHECK: {{j[a-z]+}} [[TOP]]

/* GOOD LAYOUT: a byte equal to one given punctuation mark is the rare case.
   An ordinary byte (marker: plain_byte) takes one branch per iteration. */
extern void end_of_line(void), end_of_field(void), plain_byte(int);
int subject(const char *p, const char *end) {
  for (; p != end; p++) {
    if (*p == '\n') end_of_line();
    else if (*p == ';') end_of_field();
    else plain_byte(*p);
  }
  return 0;
}
