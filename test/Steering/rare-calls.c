// A rare call is kept from LLVM's inliner only where a wrong guess is cheap.

// DEFINE: %{build} = -O2 --target=x86_64-linux-gnu -S -emit-llvm %s -o -
// RUN: %clang %{build} -mllvm -layline-growth=0 | FileCheck %s --check-prefixes=CHECK,OURS
// RUN: clang %{build} | FileCheck %s --check-prefixes=CHECK,LLVM
// RUN: %clang %{build} -mllvm -inline-threshold=225 | FileCheck %s --check-prefixes=CHECK,LLVM

// A profile fits the program whether or not it was recorded with Layline.
// RUN: clang %{build} -fprofile-generate | grep '^@__profd' > %t.stock
// RUN: %clang %{build} -fprofile-generate | grep '^@__profd' | cmp - %t.stock

void work(int), reportError(void);

void small(int X) { work(X), work(X + 1), work(X + 2), work(X + 3), work(X + 4), work(X + 5); }
__attribute__((always_inline)) void always(int X) { small(X); }

static inline void check(int X) {
  if (X > 77) {
    reportError();
    small(X);
  }
}

// CHECK-LABEL: define {{.*}}@plain(
// OURS: call void @small
// LLVM-NOT: @small
void plain(int X) { check(X); }

// CHECK-LABEL: define {{.*}}@inLoop(
// CHECK-NOT: @small
void inLoop(int N) {
  for (int I = 0; I < N; ++I)
    check(I ^ N);
}

// CHECK-LABEL: define {{.*}}@off(
// CHECK-NOT: @small
__attribute__((annotate("layline-off"))) void off(int X) { check(X); }

struct Range {
  int Low, High;
};

void show(const struct Range *R) {
  work(R->Low), work(R->High), work(R->High - R->Low), work(R->High + R->Low);
}

// A call would keep R in memory, on the usual path too.
// CHECK-LABEL: define {{.*}}@withLocal(
// CHECK-NOT: alloca
int withLocal(int X, int Y) {
  struct Range R = {X, Y};
  if (X > 77) {
    reportError();
    show(&R);
  }
  return R.High - R.Low;
}

static inline void tiny(int X) {
  if (X & 1)
    work(X), work(X ^ 5), work(X * 3);
  work(X + 9);
}

// CHECK-LABEL: define {{.*}}@beforeCounting(
void beforeCounting(int X, int Y) {
  if (X == 77)
    reportError(), tiny(Y), tiny(Y / 3);
}

// CHECK-LABEL: define {{.*}}@told(
// CHECK-NOT: @always
void told(int X) {
  if (X == 77) {
    reportError();
    always(X);
  }
}
