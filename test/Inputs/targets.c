// Something for each part of Layline, in C that every target can compile.

void work(int), reportError(void);
int Count, Table[1000];

#define FOUR(X) work(X), work((X) + 1), work((X) + 2), work((X) + 3)
void large(int X) { FOUR(X), FOUR(2 * X), FOUR(3 * X); }

void count(void) {
  for (int I = 0; I < 1000; ++I)
    if (Table[I] > 7)
      Count += Table[I];
}

unsigned long long branches(unsigned long long X, int N) {
  while (N--) {
    if (Table[N] < 0)
      reportError();
    else
      large(N);
    X = X / 7 + N;
  }
  return X;
}
