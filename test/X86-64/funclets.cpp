// RUN: clang --target=x86_64-pc-windows-msvc -O2 -S -o %t.stock.s %s
// RUN: %clang --target=x86_64-pc-windows-msvc -O2 -S -o %t.s %s \
// RUN:   -mllvm -layline-estimator=llvm -mllvm -layline-scheduler=random \
// RUN:   -Rpass=layline -Rpass-missed=layline 2>&1 | FileCheck %s
// RUN: sed -n '1,/Begin function .s@@/p' %t.stock.s > %t.expected
// RUN: sed -n '1,/Begin function .s@@/p' %t.s | diff %t.expected -
// CHECK: kept LLVM's layout of ?f@@YAHH@Z: its exception funclets must stay contiguous
// CHECK: reordered ?s@@YAHH@Z

// With --target=x86_64-pc-windows-msvc, a free reorder moves blocks into
// another funclet.
struct D {
  int v;
  ~D();
};
void may(int);
int f(int x) {
  D a{1};
  if (x & 1)
    may(1);
  try {
    D b{2};
    may(x);
    if (x & 2)
      may(3);
  } catch (int e) {
    if (e & 1)
      may(4);
    else
      may(5);
    for (int i = 0; i < e; i++) {
      try {
        may(i);
      } catch (...) {
        if (i)
          may(7);
        may(6);
      }
    }
  } catch (...) {
    if (x)
      may(8);
    return 3;
  }
  may(9);
  return 0;
}
int s(int x) {
  if (x < 0)
    return 0;
  may(1);
  if (x & 1)
    may(2);
  else {
    may(3);
    return 4;
  }
  may(4);
  return x;
}
