#include <stdio.h>

unsigned steps(unsigned long Number);

int main(int Count, char **Arguments) {
  (void)Arguments;
  printf("%u steps\n", steps(26 + Count));
}
