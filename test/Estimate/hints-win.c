// No estimator overrides a hint or a cold attribute.
// RUN: %clang -std=c23 -O2 -S -emit-llvm %s -o %t.ll
// DEFINE: %{estimator} =
// DEFINE: %{check} = %opt -passes='layline-estimate,print<branch-prob>' %t.ll \
// DEFINE:   -layline-estimator=%{estimator} -disable-output 2>&1 | FileCheck %s
// REDEFINE: %{estimator} = uniform
// RUN: %{check}
// REDEFINE: %{estimator} = learned
// RUN: %{check}
// REDEFINE: %{estimator} = wu-larus
// RUN: %{check}

void work(void);
__attribute__((cold)) void seldom(void);
[[noreturn]] void stop(void);

// Each estimator would guess that the call is skipped.
// CHECK-LABEL: function 'expected'
// CHECK-NEXT: Branch Probabilities
// CHECK-NEXT: = 99.95%
void expected(int X) {
  if (__builtin_expect(X < 0, 1))
    work();
}

// CHECK-LABEL: function 'likely'
// CHECK-NEXT: Branch Probabilities
// CHECK-NEXT: = 99.95%
void likely(int X) {
  if (X < 0) [[clang::likely]]
    work();
}

// And here, that the pointer is not null.
// CHECK-LABEL: function 'cold'
// CHECK-NEXT: Branch Probabilities
// CHECK-NEXT: = 99.9
void cold(int *P) {
  if (P)
    seldom();
  work();
}

// CHECK-LABEL: function 'fatal'
// CHECK-NEXT: Branch Probabilities
// CHECK-NEXT: = 99.9
void fatal(int *P) {
  if (P)
    stop();
  work();
}
