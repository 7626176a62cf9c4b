#include <stdio.h>

__attribute__((noinline)) unsigned steps(unsigned long Number) {
  unsigned Steps = 0;
  for (; Number != 1; ++Steps) {
    if (Number == 0) {
      puts("stuck");
      break;
    }
    if (Number > 1000000)
      puts("large");
    if (Steps == 1000)
      puts("slow");
    Number = Number % 2 ? 3 * Number + 1 : Number / 2;
  }
  return Steps;
}
