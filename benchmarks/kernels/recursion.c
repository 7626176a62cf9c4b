// Recursion, backtracking and dynamic programming.

#include "Kernel.h"

#ifdef KERNEL_fibonacci
KERNEL long fibonacci(int N) {
  return N < 2 ? N : fibonacci(N - 1) + fibonacci(N - 2);
}

RUN(6, 22) { return fibonacci(N); }
#endif

#ifdef KERNEL_queens
static int isSafe(const int *Columns, int Row, int Column) {
  for (int I = 0; I < Row; ++I) {
    int Apart = Columns[I] - Column;
    if (Apart == 0 || Apart == Row - I || Apart == I - Row)
      return 0;
  }
  return 1;
}

KERNEL int countSolutions(int *Columns, int Row, int N) {
  if (Row == N)
    return 1;
  int Count = 0;
  for (int Column = 0; Column < N; ++Column)
    if (isSafe(Columns, Row, Column)) {
      Columns[Row] = Column;
      Count += countSolutions(Columns, Row + 1, N);
    }
  return Count;
}

RUN(5, 8) { return countSolutions(In->Out, 0, N); }
#endif

#ifdef KERNEL_subset_sum
KERNEL int countSubsets(const uint8_t *V, int N, int Goal) {
  if (Goal == 0)
    return 1;
  if (N == 0 || Goal < 0)
    return 0;
  return countSubsets(V + 1, N - 1, Goal - *V) +
         countSubsets(V + 1, N - 1, Goal);
}

RUN(6, 16) { return countSubsets(In->Bytes + At, N, 50 * N); }
#endif

#ifdef KERNEL_knapsack
KERNEL int knapsack(int *Best, const uint8_t *Weights, const uint8_t *Values,
                    int Items, int Room) {
  for (int R = 0; R <= Room; ++R)
    Best[R] = 0;
  for (int I = 0; I < Items; ++I) {
    int Weight = Weights[I] / 16 + 1;
    for (int R = Room; R >= Weight; --R)
      if (Best[R - Weight] + Values[I] > Best[R])
        Best[R] = Best[R - Weight] + Values[I];
  }
  return Best[Room];
}

RUN(6, 100) {
  return knapsack(In->Out, In->Bytes + At, In->Bytes + At + N, N, 4 * N);
}
#endif
