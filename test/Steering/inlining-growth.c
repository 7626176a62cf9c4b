// Inlining does not compound, up or down a chain of calls, and a file of many
// hot calls stays within the budget.

// DEFINE: %{flags} =
// DEFINE: %{check} = clang -O2 -c %s -o %t.stock %{flags} && \
// DEFINE:   %clang -O2 -c %s -o %t.ours %{flags} && \
// DEFINE:   llvm-size %t.stock %t.ours | \
// DEFINE:   awk 'NR == 2 { Stock = $1 } NR == 3 { Ours = $1 } END { exit !(Ours < 1.4 * Stock) }'
// RUN: %{check}
// REDEFINE: %{flags} = -DWIDE
// RUN: %{check}

// However large the budget, one caller takes only so many calls.
// RUN: %clang -O2 -c %s -o %t.ours -DMANY -mllvm -layline-growth=10000 -Rpass=layline 2>&1 \
// RUN:   | grep -c 'remark: inlined .* into many' | grep -x 400

void v(int);
int f0(int);

#define F(N, M)                                                                \
  int f##N(int X) {                                                            \
    if (X == N)                                                                \
      return 0;                                                                \
    v(1), v(2), v(3), v(4), v(5), v(6), v(7), v(8), v(9), v(10);               \
    return f##M(X + 1) + f##M(X);                                              \
  }
F(1, 0) F(2, 1) F(3, 2) F(4, 3) F(5, 4) F(6, 5) F(7, 6) F(8, 7) F(9, 8) F(10, 9)
F(11, 10) F(12, 11) F(13, 12) F(14, 13) F(15, 14) F(16, 15) F(17, 16) F(18, 17)
F(19, 18) F(20, 19)

int top(void) { return f20(1000); }

#define TEN(X) X X X X X X X X X X

#ifdef MANY
void flush(int *Pending) {
  if (__builtin_expect(*Pending, 0))
    { TEN(TEN(TEN(v(1);))) }
}

__attribute__((hot)) void many(int *Pending) { TEN(TEN(TEN(flush(Pending);))) }
#endif

#ifdef WIDE
int wide(int X) {
  TEN(TEN(TEN(X = f1(X);)))
  return X;
}
#endif
