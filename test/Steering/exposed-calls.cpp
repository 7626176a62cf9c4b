// A call that inlining exposes has a share of its original's heat, whether it
// stays a call or becomes an invoke.

// RUN: %clang -O2 --target=x86_64-linux-gnu -S -emit-llvm %s -o - \
// RUN:   -mllvm -layline-growth=100 | FileCheck %s --implicit-check-not=layline-site

extern "C" {
void work(int);
#define FOUR(X) work(X), work(X + 1), work(X + 2), work(X + 3)
#define TWELVE(X) FOUR(X), FOUR(2 * X), FOUR(3 * X)

__attribute__((hot)) void often(int X) { TWELVE(X); }
void seldom(int X) { TWELVE(X + 5); }

// The call through the pointer can be inlined only in a copy.
__attribute__((hot)) void through(void (*Action)(int), int X) {
  TWELVE(X + 7);
  Action(X);
  if (__builtin_expect(X == 77, 0))
    seldom(X);
}

struct Guard {
  ~Guard();
};

// CHECK-LABEL: define {{.*}}@plain(
// CHECK-NOT: {{@through|@often}}
// CHECK: call void @seldom
// CHECK-NOT: {{@through|@often}}
__attribute__((hot)) void plain(int X) { through(often, X); }

// CHECK-LABEL: define {{.*}}@guarded(
// CHECK-NOT: {{@through|@often}}
// CHECK: invoke void @seldom
// CHECK-NOT: {{@through|@often}}
__attribute__((hot)) void guarded(int X) {
  Guard G;
  through(often, X);
}

// CHECK-LABEL: define {{.*}}@off(
// CHECK: call void @through
__attribute__((hot, annotate("layline-off"))) void off(int X) { through(often, X); }
}
