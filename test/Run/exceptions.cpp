// Landing pads, cleanups, rethrows, and unwinding through a frame that is set up
// on some paths only.
// REQUIRES: all-targets-run
// RUN: %same-output %t -O2 %s | FileCheck %s
// CHECK: ints 35, others 35, cleanups 281

#include <cstdio>

static int Ints, Others, Cleanups;

struct Guard {
  ~Guard() { ++Cleanups; }
};

__attribute__((noinline)) static void mayThrow(int V) {
  if (V % 5 == 0)
    throw V;
  if (V % 7 == 0)
    throw "seven";
}

__attribute__((noinline)) static int shrinkWrapped(int V) {
  if (V % 3 == 0)
    return 0;
  mayThrow(V);
  if (V & 1)
    mayThrow(V + 1);
  return V;
}

__attribute__((noinline)) static void nested(int V) {
  Guard Outer;
  for (int I = 0; I < 2; ++I) {
    try {
      Guard Inner;
      shrinkWrapped(V + I);
    } catch (int Thrown) {
      ++Ints;
      if (Thrown % 2)
        throw;
    }
  }
}

int main() {
  for (int V = 0; V < 100; ++V) {
    try {
      nested(V);
    } catch (...) {
      ++Others;
    }
  }
  std::printf("ints %d, others %d, cleanups %d\n", Ints, Others, Cleanups);
}
