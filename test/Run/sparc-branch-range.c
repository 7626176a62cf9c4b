// REQUIRES: all-targets-run
// RUN: %same-output --targets sparcv9,sparc32 %t -O2 -DSZ=80000 %s | FileCheck %s
// RUN: %same-output --targets sparc32 %t -O2 -DSZ=80000 -DREPT %s | FileCheck %s
// LLVM itself overflows a V9 branch here; Layline must not add to that.
// RUN: clang --target=sparc64-linux-gnu -O2 -DSZ=80000 -DREPT -S -o %t.stock %s
// RUN: %clang --target=sparc64-linux-gnu -O2 -DSZ=80000 -DREPT -S -o %t.ours %s \
// RUN:   -mllvm -layline-marker=false -Rpass-missed=layline 2>&1 \
// RUN:   | FileCheck %s --check-prefix=REMARK
// RUN: diff %t.stock %t.ours
// CHECK: 763813835
// REMARK: kept LLVM's layout of f: its inline assembly may be larger

// SPARC branch range: 32 islands of SZ bytes (-DSZ=80000). -DREPT hides their
// size from LLVM.
#include <stdio.h>
#define S_(x) #x
#define S(x) S_(x)
#ifdef REPT
#define PAD asm volatile("ba 1f\nnop\n.rept " S(SZ) "/4\nnop\n.endr\n1:")
#else
#define PAD asm volatile("ba 1f\nnop\n.space " S(SZ) "\n1:")
#endif
volatile long z[4];
volatile double d;
volatile int w;
unsigned h;
#define Q(k)                                                                   \
  if (x >> k & 1) {                                                            \
    PAD;                                                                       \
    h = h * 3 + k;                                                             \
  }                                                                            \
  if (z[k & 3] == 0) {                                                         \
    PAD;                                                                       \
    h = h * 5 + k;                                                             \
  }                                                                            \
  if (d < k) {                                                                 \
    PAD;                                                                       \
    h = h * 7 + k;                                                             \
  }                                                                            \
  if (z[1] > k) {                                                              \
    PAD;                                                                       \
    h ^= k;                                                                    \
  }
__attribute__((noinline)) void f(int x) {
  Q(0) Q(1) Q(2) Q(3) Q(4) Q(5) Q(6) Q(7)
}
int main() {
  for (int i = 0; i < 256; i++) {
    z[i & 3] = i % 9;
    d = i % 10;
    f(i);
  }
  printf("%u\n", h);
}
