// DEFINE: %{build} = %clang -O2 --target=x86_64-linux-gnu -S %s -o %t.s \
// DEFINE:   -fverify-intermediate-code -fno-caret-diagnostics
// DEFINE: %{remarks} = -Rpass=layline -Rpass-missed=layline 2>&1
// RUN: %{build} -mllvm -layline-growth=500 %{remarks} \
// RUN:   | grep -E 'which adds|did not' | sort -s -t: -k2,2n | FileCheck %s
// RUN: %{build} -mllvm -layline-growth=1 %{remarks} \
// RUN:   | FileCheck %s --check-prefix=POOR
// POOR: did not test for overlap before a loop: the budget is spent

// DEFINE: %{none} = %{remarks} | not grep 'which adds'
// RUN: %{build} -mllvm -layline-copy-loops=false %{none}
// RUN: %{build} -mllvm -layline-growth=0 %{none}
// RUN: %{build} -Os %{none}

// Neither remarks nor debug information change the code.
// DEFINE: %{text} = -c -o %t.o && llvm-objcopy -O binary -j .text %t.o
// RUN: %clang -O2 %s %{text} %t.plain
// RUN: %clang -O2 %s -g -Rpass-missed=layline -w %{text} %t.debug
// RUN: cmp %t.plain %t.debug

struct Image {
  unsigned long Count;
  unsigned char *Pixel, Lift;
};
void show(void);

// CHECK: :[[@LINE+2]]:{{.*}} behind a test for overlap
void lift(struct Image *P) {
  for (unsigned long I = 0; I < P->Count; ++I)
    P->Pixel[I] += P->Lift;
}

// CHECK-NEXT: :[[@LINE+2]]:{{.*}} its length is not known when it starts
void liftToZero(struct Image *P, unsigned char *At) {
  for (; *At; ++At)
    *At += P->Lift;
}

// CHECK-NEXT: :[[@LINE+2]]:{{.*}} an address has no bounds
void scatter(struct Image *P, const long *To, int N) {
  for (int I = 0; I < N; ++I)
    P->Pixel[To[I]] = P->Lift;
}

// CHECK-NEXT: :[[@LINE+3]]:{{.*}} it has a pragma
void asked(struct Image *P) {
#pragma clang loop unroll_count(2)
  for (unsigned long I = 0; I < P->Count; ++I)
    P->Pixel[I] += P->Lift;
}

// CHECK-NEXT: :[[@LINE+3]]:{{.*}} added a version without branches
long Late;
void total(const int *Delay, int N, int Bound) {
  for (int I = 0; I < N; ++I)
    if (Delay[I] > Bound)
      Late += Delay[I];
}

// A division might trap in a turn that did not ask for it.
// CHECK-NEXT: :[[@LINE+2]]:{{.*}} its guarded code is slow, has an effect
void shares(const int *Delay, int N, int Bound) {
  for (int I = 0; I < N; ++I)
    if (Delay[I] > Bound)
      Late += Bound / Delay[I];
}

// CHECK-NEXT: :[[@LINE+3]]:{{.*}} skips the turns without a record
int lowest(const int *V, int N) {
  int Best = V[0], Where = 0;
  for (int I = 1; I < N; ++I)
    if (V[I] < Best)
      Best = V[I], Where = I;
  return Where + Best;
}

// CHECK-NEXT: :[[@LINE+3]]:{{.*}} skips turns to a loop: no counter ends it
int lowestToZero(const int *V) {
  int Best = V[0], Where = 0;
  for (int I = 1; V[I]; ++I)
    if (V[2 * I] < Best)
      Best = V[2 * I], Where = I;
  return Where + Best;
}

// Each sum has the one before it twice, so to bound them all would take 2^16
// steps.
// CHECK-NEXT: :[[@LINE+2]]:{{.*}} an address has no bounds
void tangled(struct Image *P, long N) {
  for (long I = 0; I < N; ++I) {
    unsigned X = I;
#define TWICE(Code) Code Code
    TWICE(TWICE(TWICE(TWICE(X += 3 * (X << 8 >> 8);))))
    P->Pixel[X] = P->Lift + P->Count + P[1].Lift + P[1].Count +
                  P[2].Lift + P[2].Count + P[3].Lift;
  }
}

// CHECK-NEXT: :[[@LINE+4]]:{{.*}} made each state jump straight to the next
int strings(const char *P) {
  enum { Gap, Text, Escape, Comment } State = Gap;
  int Count = 0;
  for (; *P; ++P)
    switch (State) {
    case Gap:
      State = *P == '"' ? Text : *P == '#' ? Comment : Gap;
      break;
    case Text:
      Count += *P == '"';
      State = *P == '"' ? Gap : *P == '\\' ? Escape : Text;
      break;
    case Escape:
      State = Text;
      break;
    case Comment:
      State = *P == '\n' ? Gap : Comment;
    }
  return Count;
}

// The state that an arm sets is for the turn after next, so each copy would
// need the whole switch.
// CHECK-NOT: state
int delayed(const unsigned char *P, int *Out) {
#define STATE(K) case K: Out[K] += *P++, Next = (K * 7 + 3) % 6; break;
  for (int State = P[0], Next = P[1];;) {
    int Now = State;
    State = Next;
    switch (Now) {
      STATE(0) STATE(1) STATE(2) STATE(3) STATE(4) STATE(5)
    default:
      return Now;
    }
  }
}
