#include "layline/CodeLayout.h"
#include <cstdio>

int main() {
  // A diamond whose second arm is the hot one.
  for (uint64_t Block : layline::computeExtTspLayout(
           {8, 8, 8, 8}, {100, 1, 99, 100},
           {{0, 1, 1}, {0, 2, 99}, {1, 3, 1}, {2, 3, 99}}))
    std::printf("%d ", static_cast<int>(Block));
}
