// Evaluates EXPRESSION for 1,024 seeded numbers, as many rounds as the first
// argument says. The second says how many of their high bits are zero.

#include <stdio.h>
#include <stdlib.h>

typedef unsigned long long Unsigned;
typedef long long Signed;

enum { Length = 1024 };
static volatile Unsigned Values[Length], Results[Length];

int main(int Count, char **Words) {
  if (Count != 3)
    return 1;
  Unsigned State = 1, Sum = 0;
  int Zeros = atoi(Words[2]);
  for (int I = 0; I < Length; ++I) {
    State = State * 6364136223846793005 + 1442695040888963407;
    Values[I] = State >> Zeros;
  }
  // A running sum would be spilled on IA-32, and the loop would wait for that.
  for (int Round = atoi(Words[1]); Round; --Round)
    for (int I = 0; I < Length; ++I) {
      Unsigned X = Values[I];
      Results[I] = EXPRESSION;
    }
  for (int I = 0; I < Length; ++I)
    Sum = Sum * 3 + Results[I];
  printf("%016llx\n", Sum);
}
