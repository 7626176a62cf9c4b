// A store may change the type of memory, so no store may pass another on the
// strength of their types.

// REQUIRES: all-targets-run
// RUN: %same-output --default-only %t -O2 %s | FileCheck %s
// CHECK: variant 2.5, cell 2.5, global 2.5, callee 2.5

#include <cstdio>
#include <cstdlib>
#include <new>
#include <variant>

#define OPAQUE __attribute__((weak))

using Value = std::variant<long long, double>;

OPAQUE void inVariant(Value &Acc, Value *Regs, const int *Code, int N) {
  for (int I = 0; I < N; ++I) {
    if (Code[I] >= 0)
      Acc = (long long)Code[I];
    else
      Regs[-Code[I]] = 2.5;
  }
}

OPAQUE void inCell(long long *Acc, double *Cells, const int *Code, int N) {
  for (int I = 0; I < N; ++I) {
    if (Code[I] >= 0)
      new (Acc) long long(Code[I]);
    else
      new (&Cells[-Code[I]]) double(2.5);
  }
}

// Even a variable's declared type does not last.
alignas(8) long long Global;

OPAQUE void inGlobal(void *Other, const int *Code, int N) {
  for (int I = 0; I < N; ++I) {
    if (Code[I] >= 0)
      Global = Code[I];
    else
      new (Other) double(2.5);
  }
}

// This is copied by a memcpy that has a type.
struct Pair {
  double First, Second, Third;
};

OPAQUE void inCallee(long long *Acc, Pair *To,
                     const Pair *From, const int *Code, int N) {
  for (int I = 0; I < N; ++I) {
    if (Code[I] >= 0)
      new (Acc) long long(Code[I]);
    else
      new (To) Pair(*From);
  }
}

int main() {
  const int Code[] = {7, -1};
  Value Regs[2];
  inVariant(Regs[1], Regs, Code, 2);

  auto *Cells = static_cast<double *>(malloc(3 * sizeof(double)));
  inCell((long long *)&Cells[1], Cells, Code, 2);
  double Cell = *std::launder(&Cells[1]);

  inGlobal(&Global, Code, 2);

  Pair From = {2.5, 0, 0};
  inCallee((long long *)Cells, (Pair *)Cells, &From, Code, 2);
  printf("variant %g, cell %g, global %g, callee %g\n",
         std::get<double>(Regs[1]), Cell, *std::launder((double *)&Global),
         std::launder((Pair *)Cells)->First);
}
