// Each kind of link inlines hot calls, across files where it can see them.

// REQUIRES: ld.lld
// RUN: rm -rf %t && mkdir %t && cd %t
// DEFINE: %{flags} =
// DEFINE: %{compile} = %clang -O2 -fPIC -c %s -mllvm -layline-lto %{flags}
// DEFINE: %{both} = %{compile} -o a.o && %{compile} -DCALLEE -o b.o
// DEFINE: %{ld} = ld.lld -shared -Bsymbolic a.o b.o -o c.so
// DEFINE: %{link} = %{both} && %{ld} --load-pass-plugin=%plugin \
// DEFINE:   --thinlto-jobs=1 -mllvm -pass-remarks=layline 2>&1

// REDEFINE: %{flags} = -flto
// RUN: %{link} | FileCheck %s --check-prefixes=NEAR,FAR
// REDEFINE: %{flags} = -flto=thin
// RUN: %{link} | FileCheck %s --check-prefixes=NEAR,FAR
// NEAR-DAG: inlined near into caller
// NEAR-DAG: kept Total in a register
// FAR-DAG: inlined far into caller

// A distributed back end has dropped its imports before Layline can act, so
// LLVM inlines those, by a threshold that the compilation has raised.
// RUN: %{ld} --thinlto-index-only
// RUN: %clang -O2 -fPIC -c -x ir a.o -fthinlto-index=a.o.thinlto.bc -o a.native.o \
// RUN:   -Rpass='layline|inline' 2>&1 | FileCheck %s --check-prefixes=NEAR,RAISED
// RAISED-DAG: 'far' inlined into 'caller' with (cost={{[0-9]+}}, threshold=560)

// The machine code of a fat object is inlined into once.
// RUN: %{compile} -ffat-lto-objects -o fat.o -mllvm -print-before=layline-estimate \
// RUN:   2>&1 | FileCheck %s --check-prefix=FAT --implicit-check-not='!layline.link'
// FAT: IR Dump Before

// The options of the compilation hold in the link.
// REDEFINE: %{flags} = -flto -mllvm -inline-threshold=225
// RUN: %{link} | not grep inlined
// REDEFINE: %{flags} = -flto=thin -mllvm -layline-growth=0
// RUN: %{link} | not grep inlined

void work(int), far(int);
#define FOUR(X) work(X), work(X + 1), work(X + 2), work(X + 3)

#ifdef CALLEE
void far(int X) { FOUR(X), FOUR(2 * X), FOUR(3 * X); }
#else
void near(int X) { FOUR(X), FOUR(5 * X), FOUR(7 * X); }

__attribute__((hot)) void caller(int X) { near(X), far(X); }

__attribute__((visibility("hidden"), used)) long Total;
void addUp(const int *V, int N) {
  for (int I = 0; I < N; ++I) {
    Total += V[I];
    if (__builtin_expect(V[I] < 0, 0))
      work(I);
  }
}
#endif
