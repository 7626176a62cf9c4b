#include <cstdio>

static int Cleanups;
static volatile int Limit = 5;

struct Guard {
  ~Guard() { ++Cleanups; }
};

extern "C" __attribute__((noinline)) void fail(int V) {
  if (V % 2)
    throw V;
}

extern "C" __attribute__((noinline)) int check(int V) {
  Guard G;
  if (__builtin_expect(V > Limit, 0)) {
    std::printf("%d is above %d, ", V, Limit);
    std::printf("by %d\n", V - Limit);
    fail(V);
    Limit = Limit - 1;
  }
  return V + Limit;
}

int main() {
  int Sum = 0;
  for (int V = 0; V < 8; ++V) {
    try {
      Sum += check(V);
    } catch (int Thrown) {
      Sum += 100 * Thrown;
    }
  }
  std::printf("sum %d, cleanups %d\n", Sum, Cleanups);
}
