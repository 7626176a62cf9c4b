// A loop that stores nothing must not store: the page is read-only.
// REQUIRES: all-targets-run
// RUN: %clang -O2 -c %s -o %t -Rpass=layline 2>&1 | grep 'kept Page'
// RUN: %same-output %t -O2 %s | FileCheck %s
// CHECK: 0 9

#include <stdio.h>
#include <sys/mman.h>

struct {
  _Alignas(8192) long Count;
} Page;
int Table[1000];

__attribute__((noinline)) void count(void) {
  for (int I = 0; I < 1000; ++I)
    if (Table[I] > 7)
      Page.Count += Table[I];
}

int main(void) {
  if (mprotect(&Page, sizeof Page, PROT_READ))
    return 1;
  count();
  printf("%ld ", Page.Count);
  mprotect(&Page, sizeof Page, PROT_READ | PROT_WRITE);
  Table[500] = 9;
  count();
  printf("%ld\n", Page.Count);
}
