// Inlining dissolves the name that marks the rare side, but the evidence survives.
// RUN: %clang -O2 -S %s -o %t.s -Rpass-analysis=layline 2>&1 | FileCheck %s
// The same IR without the metadata has nothing to go by.
// RUN: clang -O2 -S -emit-llvm %s -o - | %llc -o %t.s \
// RUN:   -pass-remarks-analysis=layline 2>&1 | FileCheck %s --check-prefix=BARE
// The evidence is stored in bitcode.
// RUN: %clang -O2 -c -emit-llvm %s -o - | %llc -o %t.s \
// RUN:   -pass-remarks-analysis=layline 2>&1 | FileCheck %s
// CHECK: %: error-report
// BARE: %: model

struct State {
  int Code, Size;
};
void step(struct State *);

static void setError(struct State *S) { S->Code = 7; }

void subject(struct State *S, int Size) {
  if (Size >= S->Size)
    setError(S);
  step(S);
}
