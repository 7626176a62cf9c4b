// The hint says that the call is seldom skipped in the first function, and
// seldom made in the second.

void optional(void), always(void);

int usual(int A) {
  if (__builtin_expect(A > 3, 1))
    optional();
  always();
  return 1;
}

int unusual(int A) {
  if (__builtin_expect(A > 3, 0))
    optional();
  always();
  return 1;
}
