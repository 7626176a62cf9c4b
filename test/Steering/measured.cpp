// What a list has measured steers inlining and passes.

// RUN: rm -rf %t && mkdir %t && cd %t
// DEFINE: %{build} = %clang --target=x86_64-linux-gnu -O2 -S -emit-llvm %s -o - \
// DEFINE:   -mllvm -layline-growth=100 -mllvm -layline-list=measured
// RUN: printf 'fun:*=idle\nheat:ns::Table::mix=30%%%% 500\nheat:busy=70%%%% 0.00\n' > measured
// RUN: printf ' skip:scale = loop-vectorize  # A comment\r\n' >> measured
// RUN: %{build} | FileCheck %s

// A later list outranks an earlier one, and both apply.
// RUN: printf 'fun:busy=cold\n' > own
// RUN: %{build} -mllvm -layline-list=own | FileCheck %s --check-prefix=OWN

// With sequences, an idle function gets the cheap one.
// RUN: %{build} -mllvm -layline-sequences -Rpass-analysis=layline \
// RUN:   -Rpass-missed=layline 2>&1 > /dev/null | FileCheck %s --check-prefix=SEQUENCE
// SEQUENCE-DAG: gave busy no sequence
// SEQUENCE-DAG: sequence {{bare|light}} for idle:

// RUN: echo skip:scale=nonsense > measured
// RUN: not %{build} 2>&1 | grep "cannot skip 'nonsense'"

#define STEP X = X * X + (X >> 3) + Keys[X & 7];
#define STEPS STEP STEP STEP STEP STEP STEP STEP STEP

namespace ns {
template <typename T> struct Table {
  T mix(T X) { STEPS STEPS STEPS return X; }
  T other(T X) { STEPS STEPS STEPS return ~X; }
  T Keys[8];
};
} // namespace ns

extern "C" {
// CHECK-LABEL: define {{.*}} @busy(
// CHECK-NOT: 3mix
// CHECK: call {{.*}}5other
// OWN-LABEL: define {{.*}} @busy(
// OWN: call {{.*}}3mix
unsigned busy(ns::Table<unsigned> &T, unsigned X) { return T.other(T.mix(X)); }

// CHECK-LABEL: define {{.*}} @idle(
// CHECK: call {{.*}}3mix
// CHECK: call {{.*}}5other
unsigned idle(ns::Table<unsigned> &T, unsigned X) {
  while (X > 9)
    X = T.other(T.mix(X));
  return X;
}

// CHECK-LABEL: define {{.*}} @scale(
// CHECK-NOT: x i32>
// OWN-LABEL: define {{.*}} @scale(
// OWN-NOT: x i32>
void scale(int *A, int N) {
  for (int I = 0; I < N; ++I)
    A[I] *= 3;
}
}
