// Each of these builds only if its rare calls are inlined, as LLVM does.
// RUN: %clang -O2 -mllvm -layline-growth=0 %s -o %t && %t

#include <stdio.h>

#define REPORT(X) printf("%d\n", X), printf("%d\n", X + 1), printf("%d\n", X + 2)

inline void definedNowhereElse(int X) { REPORT(X); }

__attribute__((error("bad size"))) void refuse(void);
static inline void checkedByCompiler(int Size, int X) {
  if (Size > 8)
    refuse();
  REPORT(X);
}

void missing(void);
static inline void checkedByLinker(int Size, int X) {
  if (Size > 8)
    missing();
  REPORT(X);
}

static inline void withImmediate(int Constant, int X) {
  __asm__ volatile("" ::"i"(Constant));
  REPORT(X);
}

#define RARELY(N)                                                              \
  if (Count == 77 + N) {                                                       \
    perror("failed");                                                          \
    definedNowhereElse(Count), checkedByCompiler(N, Count);                    \
    checkedByLinker(N, Count), withImmediate(N, Count);                        \
    return N;                                                                  \
  }

int main(int Count, char **Words) {
  RARELY(1) RARELY(2) RARELY(3)
}
