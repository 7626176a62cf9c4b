// Interpreters whose handlers share one indirect jump. Each can have its own.

#include "Kernel.h"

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
    NEXT_CASE;
  }
  CASE(Argument) {
    Stack[Top++] = X;
    NEXT_CASE;
  }
  CASE(Add) {
    --Top;
    Stack[Top - 1] += Stack[Top];
    NEXT_CASE;
  }
  CASE(Subtract) {
    --Top;
    Stack[Top - 1] -= Stack[Top];
    NEXT_CASE;
  }
  CASE(Multiply) {
    --Top;
    Stack[Top - 1] *= Stack[Top];
    NEXT_CASE;
  }
  CASE(Negate) {
    Stack[Top - 1] = -Stack[Top - 1];
    NEXT_CASE;
  }
  CASE(Absolute) {
    Stack[Top - 1] = std::fabs(Stack[Top - 1]);
    NEXT_CASE;
  }
  CASE(Larger) {
    --Top;
    Stack[Top - 1] = std::max(Stack[Top - 1], Stack[Top]);
    NEXT_CASE;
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

#ifdef KERNEL_pocket_cpu
// An 8-bit processor with an accumulator. Each instruction takes two bytes.
class Processor {
  uint8_t *Ram;
  uint8_t PC = 0, A = 0, X = 0;
  bool Carry = false;

public:
  enum Op : uint8_t { Lda, Ldi, Ldn, Sta, Adc, Eor, Rol, Ldx, Djn, Jmp };

  explicit Processor(uint8_t *Ram) : Ram(Ram) {}
  uint32_t registers() const { return Carry << 24 | PC << 16 | A << 8 | X; }

  // Runs until the cycles are spent, and returns by how many it overran.
  KERNEL int run(const uint8_t *Rom, int Cycles) {
    uint8_t *Ram = this->Ram;
    uint8_t PC = this->PC, A = this->A, X = this->X, Code, Arg;
    bool Carry = this->Carry;
#ifdef IDEAL
    static void *const Handlers[] = {&&DoLda, &&DoLdi, &&DoLdn, &&DoSta,
                                     &&DoAdc, &&DoEor, &&DoRol, &&DoLdx,
                                     &&DoDjn, &&DoJmp};
// The empty assembly keeps the ends of the handlers from being merged.
#define DISPATCH                                                               \
  if (Cycles <= 0)                                                             \
    break;                                                                     \
  Code = Rom[PC++];                                                            \
  Arg = Rom[PC++];                                                             \
  __asm__ volatile("" : : "i"(__LINE__));                                      \
  goto *Handlers[Code]
#endif
    while (Cycles > 0) {
      Code = Rom[PC++];
      Arg = Rom[PC++];
#ifdef IDEAL
      goto *Handlers[Code];
#else
        switch (Code)
#endif
      {
        CASE(Lda) {
          A = Ram[Arg];
          Cycles -= 3;
          NEXT_CASE;
        }
        CASE(Ldi) {
          A = Arg;
          Cycles -= 2;
          NEXT_CASE;
        }
        CASE(Ldn) {
          A = Ram[uint8_t(Arg + X)];
          Cycles -= 4;
          NEXT_CASE;
        }
        CASE(Sta) {
          Ram[Arg] = A;
          Cycles -= 3;
          NEXT_CASE;
        }
        CASE(Adc) {
          unsigned Sum = A + Ram[Arg] + Carry;
          A = Sum;
          Carry = Sum > 255;
          Cycles -= 3;
          NEXT_CASE;
        }
        CASE(Eor) {
          A ^= Ram[Arg];
          Cycles -= 3;
          NEXT_CASE;
        }
        CASE(Rol) {
          bool Top = A >> 7;
          A = A << 1 | Carry;
          Carry = Top;
          Cycles -= 2;
          NEXT_CASE;
        }
        CASE(Ldx) {
          X = Arg;
          Cycles -= 2;
          NEXT_CASE;
        }
        CASE(Djn) {
          Cycles -= 2;
          if (--X) {
            PC = Arg;
            --Cycles;
          }
          NEXT_CASE;
        }
        CASE(Jmp) {
          PC = Arg;
          Cycles -= 3;
          NEXT_CASE;
        }
      }
    }
    this->PC = PC;
    this->A = A;
    this->X = X;
    this->Carry = Carry;
    return -Cycles;
  }
};

RUN(100, 40000) {
  using P = Processor;
  // Folds 24 bytes into two, again and again.
  static const uint8_t Rom[256] = {
      P::Ldx, 24,     P::Ldn, 7,      P::Adc, 0,      P::Sta, 0,      P::Lda,
      1,      P::Rol, 0,      P::Eor, 0,      P::Sta, 1,      P::Djn, 2,
      P::Ldi, 90,     P::Eor, 1,      P::Sta, 16,     P::Jmp, 0};
  auto *Ram = static_cast<uint8_t *>(In->Out);
  __builtin_memcpy(Ram, In->Bytes + At, 32);
  Processor Cpu(Ram);
  uint64_t Overrun = Cpu.run(Rom, N);
  return Overrun << 32 | Cpu.registers();
}
#endif
