// RUN: %clang --target=x86_64-linux-gnu -O2 -S %s -o - | FileCheck %s
// RUN: %clang --target=i686-linux-gnu -fno-pic -O2 -S %s -o - | FileCheck %s
// CHECK-LABEL: {{^}}subject:
// CHECK-NOT: repair_row
// CHECK: {{^.ret}}
// CHECK: repair_row

/* GOOD LAYOUT: the hinted-rare exit of the inner loop is outside both loops:
   the call to repair_row comes after the function's first ret. */
extern int probe_cell(int, int);
extern void repair_row(int), accept_row(int), next_row(void);
int subject(int rows, int cols) {
  int fixed = 0;
  for (int r = 0; r < rows; r++) {
    int c = 0;
    for (; c < cols; c++)
      if (__builtin_expect(probe_cell(r, c) == 7, 0)) { repair_row(r); fixed++; break; }
    if (c >= cols) accept_row(r);
    next_row();
  }
  return fixed;
}
