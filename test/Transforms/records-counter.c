// The copy that skips turns costs the original loop no second counter.
//
// RUN: %clang -O3 -march=znver3 --target=x86_64-linux-gnu -S %s -o - \
// RUN:   | FileCheck %s

// CHECK:     Inner Loop Header
// CHECK-NOT: lea
// CHECK:     cmova
// CHECK-NOT: lea
// CHECK:     jne
const int *loudest(const int *Sample, const int *End) {
  const int *Where = Sample;
  for (int Peak = 0; Sample != End; ++Sample)
    if (__builtin_abs(*Sample) > Peak)
      Peak = __builtin_abs(*Sample), Where = Sample;
  return Where;
}
