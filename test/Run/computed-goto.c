// REQUIRES: all-targets-run
// RUN: %same-output %t -O2 %s | FileCheck %s
// CHECK: 10! = 3628800

#include <stdio.h>

enum { Halt, Multiply, Decrement, LoopIfPositive };

__attribute__((noinline)) int run(const volatile signed char *Code, int Count) {
  static void *const Handlers[] = {&&OnHalt, &&OnMultiply, &&OnDecrement,
                                   &&OnLoop};
  int Product = 1;
  goto *Handlers[*Code++];
OnMultiply:
  Product *= Count;
  goto *Handlers[*Code++];
OnDecrement:
  --Count;
  goto *Handlers[*Code++];
OnLoop:
  if (Count > 0)
    Code += *Code;
  else
    ++Code;
  goto *Handlers[*Code++];
OnHalt:
  return Product;
}

int main(void) {
  signed char Code[] = {Multiply, Decrement, LoopIfPositive, -3, Halt};
  printf("10! = %d\n", run(Code, 10));
}
