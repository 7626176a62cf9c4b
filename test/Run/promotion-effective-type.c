// A store changes the effective type of allocated memory (C11 6.5p6).

// REQUIRES: all-targets-run
// RUN: %same-output --default-only %t -O2 %s | FileCheck %s
// CHECK: 2.5

#include <stdio.h>
#include <stdlib.h>
__attribute__((noinline)) void run(long *acc, double *cells, const int *code, int n) {
  for (int i = 0; i < n; ++i) {
    if (code[i] >= 0) *acc = code[i];
    else cells[-code[i]] = 2.5;
  }
}
int main(void) {
  double *cells = malloc(4 * sizeof(double));
  int code[] = {7, -1};
  run((long *)&cells[1], cells, code, 2);
  printf("%g\n", cells[1]);
}
