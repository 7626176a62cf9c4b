// REQUIRES: all-targets-run
// RUN: %same-output %t -O2 %s | FileCheck %s
// __builtin_setjmp ends a block with an instruction that no target can analyse.
// RUN: %same-output --targets x86-64,ia32 %t -O2 -DBUILTIN %s | FileCheck %s
// CHECK: caught 25, passed 75

#include <setjmp.h>
#include <stdio.h>

#ifdef BUILTIN
static void *Handler[5];
#define SAVE __builtin_setjmp
#define RESTORE __builtin_longjmp
#else
static jmp_buf Handler;
#define SAVE setjmp
#define RESTORE longjmp
#endif

static volatile int Caught, Passed, Round;

__attribute__((noinline)) static void check(int V) {
  if (V % 4 == 0)
    RESTORE(Handler, 1);
}

int main(void) {
  for (Round = 0; Round < 100; ++Round) {
    if (SAVE(Handler)) {
      ++Caught;
      continue;
    }
    check(Round);
    ++Passed;
  }
  printf("caught %d, passed %d\n", Caught, Passed);
}
