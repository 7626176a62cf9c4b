// REQUIRES: all-targets-run
// RUN: %same-output %t -O2 %s | FileCheck %s
// CHECK: jumped 34, fell 66

#include <stdio.h>

#ifdef __sparc__
#define JUMP_IF_ZERO "cmp %0, 0\n be %l[Zero]\n nop"
#elif defined __aarch64__
#define JUMP_IF_ZERO "cbz %w0, %l[Zero]"
#elif defined __riscv
#define JUMP_IF_ZERO "beqz %0, %l[Zero]"
#else
#define JUMP_IF_ZERO "test %0, %0\n jz %l[Zero]"
#endif

static volatile int Jumped, Fell;

int main(void) {
  for (int I = 0; I < 100; ++I) {
    asm goto(JUMP_IF_ZERO : : "r"(I % 3) : "cc" : Zero);
    ++Fell;
    continue;
  Zero:
    ++Jumped;
  }
  printf("jumped %d, fell %d\n", Jumped, Fell);
}
