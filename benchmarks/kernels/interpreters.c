// Interpreters whose handlers share one indirect jump. Each can have its own.

#include "Kernel.h"

#ifdef KERNEL_stack_vm
#include <stdio.h>
#include <stdlib.h>

enum {
  Lit,
  Get,
  Set,
  Add,
  Sub,
  Mul,
  Xor,
  And,
  Shr,
  Shl,
  Or,
  Not,
  Dup,
  Pop,
  Less,
  Same,
  Show,
  Jnz,
  Jmp,
  End
};

KERNEL uint64_t interpret(const unsigned char *Code, uint64_t *Var,
                          uint64_t *SP) {
  const unsigned char *PC = Code;
#ifdef IDEAL
  static void *const Handlers[] = {
      &&DoLit,  &&DoGet,  &&DoSet,  &&DoAdd, &&DoSub, &&DoMul, &&DoXor,
      &&DoAnd,  &&DoShr,  &&DoShl,  &&DoOr,  &&DoNot, &&DoDup, &&DoPop,
      &&DoLess, &&DoSame, &&DoShow, &&DoJnz, &&DoJmp, &&DoEnd};
#define DISPATCH goto *Handlers[*PC++]
  DISPATCH;
#else
  for (;;)
    switch (*PC++) {
#endif
  CASE(Lit) {
    *++SP = *PC++;
    NEXT_CASE;
  }
  CASE(Get) {
    *++SP = Var[*PC++];
    NEXT_CASE;
  }
  CASE(Set) {
    Var[*PC++] = *SP--;
    NEXT_CASE;
  }
  CASE(Add) {
    --SP;
    *SP += SP[1];
    NEXT_CASE;
  }
  CASE(Sub) {
    --SP;
    *SP -= SP[1];
    NEXT_CASE;
  }
  CASE(Mul) {
    --SP;
    *SP *= SP[1];
    NEXT_CASE;
  }
  CASE(Xor) {
    --SP;
    *SP ^= SP[1];
    NEXT_CASE;
  }
  CASE(And) {
    --SP;
    *SP &= SP[1];
    NEXT_CASE;
  }
  CASE(Shr) {
    --SP;
    *SP >>= SP[1];
    NEXT_CASE;
  }
  CASE(Shl) {
    --SP;
    *SP <<= SP[1];
    NEXT_CASE;
  }
  CASE(Or) {
    --SP;
    *SP |= SP[1];
    NEXT_CASE;
  }
  CASE(Not) {
    *SP = ~*SP;
    NEXT_CASE;
  }
  CASE(Dup) {
    SP[1] = *SP;
    ++SP;
    NEXT_CASE;
  }
  CASE(Pop) {
    --SP;
    NEXT_CASE;
  }
  CASE(Less) {
    --SP;
    *SP = *SP < SP[1];
    NEXT_CASE;
  }
  CASE(Same) {
    --SP;
    *SP = *SP == SP[1];
    NEXT_CASE;
  }
  CASE(Show) {
    printf("%lu\n", *SP--);
    NEXT_CASE;
  }
  CASE(Jnz) {
    PC = *SP-- ? Code + *PC : PC + 1;
    NEXT_CASE;
  }
  CASE(Jmp) {
    PC = Code + *PC;
    NEXT_CASE;
  }
  CASE(End) { return Var[1]; }
#ifndef IDEAL
default:
  abort();
}
#endif
}

RUN(4, 2000) {
  static const unsigned char Code[] = {
      Get, 1, Lit, 33, Mul, Get, 0,   Xor, Dup, Lit, 9,   Shr, Add,
      Set, 1, Get, 0,  Lit, 1,   Sub, Dup, Set, 0,   Jnz, 0,   End};
  uint64_t Var[2] = {N, 1}, Stack[16];
  return interpret(Code, Var, Stack);
}
#endif

#ifdef KERNEL_register_vm
enum { Load, Move, Add, Sub, Mul, Xor, Shr, Fetch, Below, Halt };

#define A (W >> 8 & 255)
#define B (W >> 16 & 255)
#define C (W >> 24)
#define ENCODE(Op, X, Y, Z) ((Op) | (X) << 8 | (Y) << 16 | (Z) << 24)

KERNEL uint32_t execute(const uint32_t *Code, uint32_t *R,
                        const uint32_t *Memory) {
  uint32_t W;
  int PC = 0;
#ifdef IDEAL
  static void *const Handlers[] = {&&DoLoad,  &&DoMove, &&DoAdd, &&DoSub,
                                   &&DoMul,   &&DoXor,  &&DoShr, &&DoFetch,
                                   &&DoBelow, &&DoHalt};
#define DISPATCH goto *Handlers[(W = Code[PC++]) & 255]
  DISPATCH;
#else
    for (;;) {
      W = Code[PC++];
      switch (W & 255) {
#endif
  CASE(Load) {
    R[A] = W >> 16;
    NEXT_CASE;
  }
  CASE(Move) {
    R[A] = R[B];
    NEXT_CASE;
  }
  CASE(Add) {
    R[A] = R[B] + R[C];
    NEXT_CASE;
  }
  CASE(Sub) {
    R[A] = R[B] - R[C];
    NEXT_CASE;
  }
  CASE(Mul) {
    R[A] = R[B] * R[C];
    NEXT_CASE;
  }
  CASE(Xor) {
    R[A] = R[B] ^ R[C];
    NEXT_CASE;
  }
  CASE(Shr) {
    R[A] = R[B] >> C;
    NEXT_CASE;
  }
  CASE(Fetch) {
    R[A] = Memory[R[B]];
    NEXT_CASE;
  }
  CASE(Below) {
    if (R[A] < R[B])
      PC = C;
    NEXT_CASE;
  }
  CASE(Halt) { return R[A]; }
#ifndef IDEAL
default:
  return 0;
}
}
#endif
}

RUN(4, 2000) {
  static const uint32_t Code[] = {
      ENCODE(Load, 2, 1, 0), ENCODE(Load, 3, 31, 0), ENCODE(Fetch, 4, 1, 0),
      ENCODE(Mul, 5, 5, 3),  ENCODE(Add, 5, 5, 4),   ENCODE(Shr, 4, 5, 11),
      ENCODE(Xor, 5, 5, 4),  ENCODE(Move, 6, 5, 0),  ENCODE(Sub, 7, 6, 7),
      ENCODE(Add, 1, 1, 2),  ENCODE(Below, 1, 0, 2), ENCODE(Halt, 7, 0, 0)};
  uint32_t R[8] = {N};
  return execute(Code, R, In->Words);
}
#endif

#ifdef KERNEL_packet_rules
enum Opcode {
  Byte,
  Half,
  Mask,
  Shift,
  Save,
  AddSaved,
  IfEqual,
  IfAbove,
  Accept,
  Reject
};

struct Rule {
  enum Opcode Op;
  uint8_t Yes, No;
  uint32_t K;
};

// The program is short, and runs once for each packet.
KERNEL uint32_t classify(const struct Rule *I, const uint8_t *Packet) {
  uint32_t Acc = 0, Saved = 0;
#ifdef IDEAL
  static void *const Handlers[] = {
      &&DoByte,     &&DoHalf,    &&DoMask,    &&DoShift,  &&DoSave,
      &&DoAddSaved, &&DoIfEqual, &&DoIfAbove, &&DoAccept, &&DoReject};
#define DISPATCH goto *Handlers[(++I)->Op]
  goto *Handlers[I->Op];
#else
        for (;; ++I)
          switch (I->Op) {
#endif
  CASE(Byte) {
    Acc = Packet[I->K];
    NEXT_CASE;
  }
  CASE(Half) {
    Acc = Packet[I->K] << 8 | Packet[I->K + 1];
    NEXT_CASE;
  }
  CASE(Mask) {
    Acc &= I->K;
    NEXT_CASE;
  }
  CASE(Shift) {
    Acc >>= I->K;
    NEXT_CASE;
  }
  CASE(Save) {
    Saved = Acc;
    NEXT_CASE;
  }
  CASE(AddSaved) {
    Acc += Saved;
    NEXT_CASE;
  }
  CASE(IfEqual) {
    I += Acc == I->K ? I->Yes : I->No;
    NEXT_CASE;
  }
  CASE(IfAbove) {
    I += Acc > I->K ? I->Yes : I->No;
    NEXT_CASE;
  }
  CASE(Accept) { return Acc; }
  CASE(Reject) { return 0; }
#ifndef IDEAL
}
#endif
}

RUN(4, 1000) {
  static const struct Rule Rules[] = {
      {Half, 0, 0, 12},      {IfAbove, 0, 9, 1500}, {Byte, 0, 0, 14},
      {Mask, 0, 0, 15},      {IfEqual, 6, 0, 0},    {Save, 0, 0, 0},
      {Half, 0, 0, 16},      {Shift, 0, 0, 3},      {AddSaved, 0, 0, 0},
      {IfAbove, 0, 1, 2000}, {Accept, 0, 0, 0},     {Reject, 0, 0, 0}};
  uint64_t Sum = 0;
  for (size_t I = 0; I < N; ++I)
    Sum += classify(Rules, In->Bytes + At + I);
  return Sum;
}
#endif

#ifdef KERNEL_glyph_outline
enum {
  OpMove,
  OpLine,
  OpAcross,
  OpUp,
  OpClose,
  OpScale,
  OpRepeat,
  OpAgain,
  OpStop
};

struct Point {
  int X, Y;
};

#ifdef IDEAL
#define DISPATCH goto *Handlers[*Code++]
#endif

// Returns the number of points, or -1 for a bad instruction.
KERNEL int traceOutline(const int8_t *Code, struct Point *Points, int Size) {
  struct Point Pen = {0, 0}, First = Pen;
  const int8_t *Body = Code;
  int Count = 0, Turns = 0;
#ifdef IDEAL
  static void *const Handlers[] = {&&DoOpMove,   &&DoOpLine,  &&DoOpAcross,
                                   &&DoOpUp,     &&DoOpClose, &&DoOpScale,
                                   &&DoOpRepeat, &&DoOpAgain, &&DoOpStop};
#endif
  while (1) {
#ifdef IDEAL
    DISPATCH;
#else
            switch (*Code++)
#endif
    {
      CASE(OpMove) {
        Pen.X += Code[0] * Size;
        Pen.Y += Code[1] * Size;
        Code += 2;
        First = Pen;
        NEXT_CASE;
      }
      CASE(OpLine) {
        Pen.X += Code[0] * Size;
        Pen.Y += Code[1] * Size;
        Code += 2;
        Points[Count++] = Pen;
        NEXT_CASE;
      }
      CASE(OpAcross) {
        Pen.X += *Code++ * Size;
        Points[Count++] = Pen;
        NEXT_CASE;
      }
      CASE(OpUp) {
        Pen.Y += *Code++ * Size;
        Points[Count++] = Pen;
        NEXT_CASE;
      }
      CASE(OpClose) {
        Points[Count++] = Pen = First;
        NEXT_CASE;
      }
      CASE(OpScale) {
        Size += *Code++;
        NEXT_CASE;
      }
      CASE(OpRepeat) {
        Turns = *Code++;
        Body = Code;
        NEXT_CASE;
      }
      CASE(OpAgain) {
        if (--Turns > 0)
          Code = Body;
        NEXT_CASE;
      }
      CASE(OpStop) { return Count; }
#ifndef IDEAL
    default:
      return -1;
#endif
    }
  }
}

RUN(2, 300) {
  // clang-format off
  static const int8_t Comb[] = {
      OpMove, 2, 0,  OpUp, 9,  OpRepeat, 3,
      OpAcross, 2,  OpLine, 1, -5,  OpAcross, 1,  OpUp, 5,  OpAgain,
      OpLine, 3, -9,  OpClose,  OpScale, -1,
      OpMove, 4, 1,  OpAcross, 6,  OpUp, 2,  OpLine, -6, 1,  OpClose,  OpStop};
  // clang-format on
  struct Point *Points = In->Out;
  size_t Total = 0;
  for (size_t I = 0; I < N; ++I)
    Total += traceOutline(Comb, Points + Total, 8 + In->Bytes[I]);
  return Total;
}
#endif

#ifdef KERNEL_wide_machine
// 1,024 instructions, all in use, so the code is about as large as the cache
// and each copy of the dispatch costs room there.
#define FOUR(M, X) M(X##0) M(X##1) M(X##2) M(X##3)
#define SIXTEEN(M, X) FOUR(M, X##0) FOUR(M, X##1) FOUR(M, X##2) FOUR(M, X##3)
#define SIXTY_FOUR(M, X)                                                       \
  SIXTEEN(M, X##0) SIXTEEN(M, X##1) SIXTEEN(M, X##2) SIXTEEN(M, X##3)
#define QUARTER(M, X)                                                          \
  SIXTY_FOUR(M, X##0)                                                          \
  SIXTY_FOUR(M, X##1) SIXTY_FOUR(M, X##2) SIXTY_FOUR(M, X##3)
#define EACH(M) QUARTER(M, W0) QUARTER(M, W1) QUARTER(M, W2) QUARTER(M, W3)

#define NAME(Op) Op,
enum { EACH(NAME) Halt };

KERNEL uint32_t runWide(const uint16_t *Code, uint32_t *R) {
#ifdef IDEAL
#define LABEL(Op) &&Do##Op,
  static void *const Handlers[] = {EACH(LABEL) && DoHalt};
#define DISPATCH goto *Handlers[*Code++]
#endif
#define HANDLER(Op)                                                            \
  CASE(Op) {                                                                   \
    R[Op % 31] += R[Op % 29] * (Op + 300) ^ R[Op % 37];                        \
    NEXT_CASE;                                                                 \
  }
  for (;;)
#ifdef IDEAL
  {
    DISPATCH;
#else
            switch (*Code++) {
#endif
    EACH(HANDLER)
    CASE(Halt) return R[0];
  }
}

PREPARE {
  static uint16_t Code[4001];
  for (size_t I = 0; I < N; ++I)
    Code[I] = below(In->Words[I], Halt);
  Code[N] = Halt;
  return Code;
}

RUN(12, 4000) {
  __builtin_memcpy(In->Out, In->Words, 37 * sizeof(uint32_t));
  return runWide(In->State, In->Out);
}
#endif
