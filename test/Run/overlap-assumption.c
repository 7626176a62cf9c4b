// The assumption holds in each turn only for the bound as it is then. The size
// of GCC 16's std::vector makes one too.

// REQUIRES: all-targets-run
// RUN: %same-output --targets x86-64 --default-only %t -O2 %s | FileCheck %s
// RUN: %clang -O2 -Rpass=layline -c %s -o /dev/null 2>&1 \
// RUN:   | FileCheck %s --check-prefix=REMARK
// CHECK: 40 7 0
// REMARK: behind a test for overlap, in

#include <stdio.h>

struct Row {
  unsigned char *Out;
  long Count;
  unsigned char Fill;
};

__attribute__((noinline)) void fill(struct Row *R) {
  for (long I = 0; I < R->Count; ++I) {
    R->Out[I] = R->Fill;
    __builtin_assume(R->Count < 1000);
  }
}

int main(void) {
  unsigned char Bytes[40];
  struct Row Apart = {Bytes, 40, 7}, Own = {0, 200, 0};
  Own.Out = (unsigned char *)&Own.Count;
  fill(&Apart);
  fill(&Own);
  printf("%ld %d %ld\n", Apart.Count, Bytes[39], Own.Count);
}
