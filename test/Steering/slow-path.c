// LLVM pulls a slow path that has one caller into the wrapper, which is then too
// large for its own callers. They get the wrapper's quick part and nothing else,
// with no hint in the source.

// DEFINE: %{build} = -O2 --target=x86_64-linux-gnu -S -emit-llvm %s -o -
// RUN: %clang %{build} | FileCheck %s
// RUN: %clang %{build} -Rpass=layline 2>&1 | grep -c 'inlined the early exit of put into' | grep 3

#include <stddef.h>

struct Sink {
  unsigned *Data;
  size_t Used, Room;
};

void *resize(void *, size_t);
void note(const char *, size_t);

static void grow(struct Sink *S) {
  note("used", S->Used), note("room", S->Room);
  for (size_t I = 0; I < S->Used; I += 16)
    note("item", S->Data[I]), note("next", S->Data[I + 1]);
  S->Room = 2 * S->Room + 16;
  S->Data = resize(S->Data, S->Room * sizeof *S->Data);
  note("used", S->Used), note("room", S->Room), note("done", 0);
}

static void put(struct Sink *S, unsigned X) {
  if (S->Used == S->Room)
    grow(S);
  S->Data[S->Used++] = X;
}

// CHECK-LABEL: @putRows(
// CHECK-NOT: @resize
// CHECK-COUNT-3: call {{.*}}@put(
// CHECK-NOT: @resize
// CHECK: {{^}}}
void putRows(struct Sink *S, unsigned N) {
  for (unsigned I = 0; I < N; ++I)
    put(S, I), put(S, I * 7), put(S, N - I);
}
