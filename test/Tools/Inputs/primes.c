#include <stdio.h>
#include <string.h>

static unsigned char Crossed[100000];

static int isSmall(int N) { return N < 10; }

__attribute__((noinline)) static void cross(int Step) {
  for (int I = 2 * Step; I < (int)sizeof Crossed; I += Step)
    Crossed[I] = 1;
}

__attribute__((noinline)) long sum(const unsigned char *Bytes, long Length) {
  long Sum = 0;
  for (long I = 0; I < Length; ++I)
    Sum += Bytes[I];
  return Sum;
}

int main(int Count, char **Words) {
  int Small = 0;
  for (int N = 2; N < (int)sizeof Crossed; ++N)
    if (!Crossed[N]) {
      cross(N);
      Small += isSmall(N);
    }
  printf("%ld %d\n", sum(Crossed, sizeof Crossed - Count + 1), Small);
  return strlen(Words[0]) == 0;
}
