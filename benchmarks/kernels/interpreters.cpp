// Interpreters whose handlers share one indirect jump. Each can have its own.

#include "Kernel.h"

#ifdef IDEAL
#define CASE(Name) Do##Name:
#define NEXT DISPATCH
#else
#define CASE(Name) case Name:
#define NEXT break
#endif

#ifdef KERNEL_formula_steps
#include <algorithm>
#include <cmath>
#include <vector>

struct Formula {
  enum Kind : uint8_t {
    Constant,
    Argument,
    Add,
    Subtract,
    Multiply,
    Negate,
    Absolute,
    Larger
  };
  struct Step {
    Kind What;
    double Value = 0;
  };
  std::vector<Step> Steps;

  double evaluate(double X) const;
};

// No instruction ends the program, so each turn tests for its end.
KERNEL double Formula::evaluate(double X) const {
  double Stack[16];
  size_t Top = 0;
  auto S = Steps.begin(), End = Steps.end();
#ifdef IDEAL
  static void *const Handlers[] = {&&DoConstant, &&DoArgument, &&DoAdd,
                                   &&DoSubtract, &&DoMultiply, &&DoNegate,
                                   &&DoAbsolute, &&DoLarger};
// The empty assembly keeps the ends of the handlers from being merged.
#define DISPATCH                                                               \
  if (++S == End)                                                              \
    return Stack[0];                                                           \
  __asm__ volatile("" : : "i"(__LINE__));                                      \
  goto *Handlers[S->What]
  if (S == End)
    return 0;
  goto *Handlers[S->What];
#else
  if (S == End)
    return 0;
  for (; S != End; ++S)
    switch (S->What) {
#endif
  CASE(Constant) {
    Stack[Top++] = S->Value;
    NEXT;
  }
  CASE(Argument) {
    Stack[Top++] = X;
    NEXT;
  }
  CASE(Add) {
    --Top;
    Stack[Top - 1] += Stack[Top];
    NEXT;
  }
  CASE(Subtract) {
    --Top;
    Stack[Top - 1] -= Stack[Top];
    NEXT;
  }
  CASE(Multiply) {
    --Top;
    Stack[Top - 1] *= Stack[Top];
    NEXT;
  }
  CASE(Negate) {
    Stack[Top - 1] = -Stack[Top - 1];
    NEXT;
  }
  CASE(Absolute) {
    Stack[Top - 1] = std::fabs(Stack[Top - 1]);
    NEXT;
  }
  CASE(Larger) {
    --Top;
    Stack[Top - 1] = std::max(Stack[Top - 1], Stack[Top]);
    NEXT;
  }
#ifndef IDEAL
}
return Stack[0];
#endif
}

PREPARE {
  using F = Formula;
  return new F{{{F::Argument},
                {F::Constant, 3},
                {F::Multiply},
                {F::Constant, 1.5},
                {F::Subtract},
                {F::Absolute},
                {F::Argument},
                {F::Argument},
                {F::Multiply},
                {F::Negate},
                {F::Constant, 1},
                {F::Add},
                {F::Larger},
                {F::Argument},
                {F::Add}}};
}

RUN(4, 1000) {
  double Sum = 0;
  for (size_t I = 0; I < N; ++I)
    Sum += static_cast<Formula *>(In->State)->evaluate(In->Doubles[I]);
  return bitsOf(Sum);
}
#endif
