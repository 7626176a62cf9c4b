// The unwind table is right at every block, in every order.

// DEFINE: %{machine} =
// DEFINE: %{build} = %clang --target=%{machine}-linux-gnu -O2 -fomit-frame-pointer \
// DEFINE:   -fstack-clash-protection -S %s -o - -mllvm -verify-machineinstrs
// DEFINE: %{shuffle} = %{build} -mllvm -layline-scheduler=random -mllvm -layline-seed
// DEFINE: %{check} = %{build} | %check-unwinding && \
// DEFINE:   %{build} -mllvm -layline-scheduler=normal | %check-unwinding && \
// DEFINE:   %{shuffle}=1 | %check-unwinding && %{shuffle}=2 | %check-unwinding && \
// DEFINE:   %{shuffle}=3 | %check-unwinding && %{shuffle}=4 | %check-unwinding
// REDEFINE: %{machine} = aarch64
// RUN: %{check}
// REDEFINE: %{machine} = riscv64
// RUN: %{check}

void use(void *);
int get(int);
_Noreturn void die(void);

int rareCall(int N, int *P) {
  if (!P)
    return -1;
  if (get(N) < 0)
    use(P);
  return get(2) + 1;
}

int twoEarlyExits(int N, int *P) {
  if (!P)
    return -1;
  if (N < 0)
    return -2;
  if (get(N) == 0)
    use(P), get(1);
  return get(2) + 1;
}

int neverReturns(int N, int *P) {
  if (N < 0)
    return -1;
  while (get(N))
    if (*P == 4)
      die();
  return 0;
}

// The loop that probes a whole number of pages is followed by no code at all.
int wholePages(int N) {
  char Buffer[65536];
  use(Buffer);
  for (int I = 0; I < N; ++I)
    if (get(I))
      use(Buffer);
    else if (get(N) == 3)
      return 7;
  return get(2) + 1;
}
