#include <stdio.h>
#include <stdlib.h>

int countSteps(long long Value);

int main(int Argc, char **Argv) {
  int Longest = 0;
  for (int Start = atoi(Argv[1]); Start > 0; --Start)
    if (countSteps(Start) > Longest)
      Longest = countSteps(Start);
  printf("%d\n", Longest);
}
