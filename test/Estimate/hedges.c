// Guesses that would cost a multiple if they were wrong are softened.

// RUN: %clang --target=x86_64-linux-gnu -O2 -fno-unroll-loops -S %s -o %t.s \
// RUN:   -Rpass-analysis=layline -fno-caret-diagnostics 2>&1 | FileCheck %s
// RUN: FileCheck %s --check-prefix=ASM < %t.s

// The model expects this loop to end at once. It stays in one piece, with one
// jump in each iteration.
// CHECK: :[[@LINE+8]]:{{.*}} with probability 66.7%: tight-loop
// ASM-LABEL: {{^}}increment:
// ASM: Inner Loop Header
// ASM-NOT: retq
// ASM: movb $0,
// ASM: retq
void increment(unsigned char *Digits, unsigned long N) {
  for (unsigned long I = 0; I < N; ++I) {
    if (Digits[I] != 9) {
      ++Digits[I];
      return;
    }
    Digits[I] = 0;
  }
}

// CHECK: :[[@LINE+3]]:{{.*}} with probability 85.0%: delimiter
char *replace(char *Out, const char *Text, unsigned long N) {
  for (unsigned long I = 0; I < N; ++I)
    if (Text[I] == ',')
      *Out++ = ' ', *Out++ = '|';
    else
      *Out++ = Text[I];
  return Out;
}

void work(void), finish(void);

// Only the callers know how the arguments compare.
// CHECK: :[[@LINE+2]]:{{.*}} with probability 50.0%: no-evidence
int optional(int A, int B) {
  if (A == B)
    work();
  finish();
  return 1;
}

// Both bounds get a branch of their own, as in stock LLVM.
// ASM-LABEL: {{^}}merge:
// ASM-NOT: testb
// ASM: .Lfunc_end
long merge(unsigned *Out, char *From, const unsigned *A, const unsigned *B,
           unsigned long N, unsigned Base) {
  unsigned long I = 0, J = 0, K = 0;
  while (I < N && J < N) {
    unsigned X = A[I] + Base, Y = B[J];
    if (X <= Y)
      Out[K] = X, From[K++] = 0, ++I;
    else
      Out[K] = Y, From[K++] = 1, ++J;
  }
  return K;
}
