// Loops whose speed hangs on one decision of the compiler. Their shape, linkage
// and attributes are what provoke it, so do not tidy them.

#include "Kernel.h"

#ifdef KERNEL_byte_field_reload
// A store of a byte may change the fields, which hinders vectorising.
struct Plane {
  unsigned char *Pixel;
  size_t Count;
  unsigned char Lift;
};

KERNEL void brighten(struct Plane *P) {
  for (size_t I = 0; I < P->Count; ++I)
    P->Pixel[I] += P->Lift;
}

RUN(16, 8000) {
  struct Plane P = {In->Out, N, 3};
  brighten(&P);
  return 0;
}
#endif

#ifdef KERNEL_call_loop_straddle
// A short loop around a call is slower where it straddles two cache lines.
KERNEL void mark(long *Slot, long X, long Y) { Slot[X & 63] = X - Y; }

KERNEL void sweep(long *Slot, long N, long Y) {
  for (long I = 0; I < N; ++I)
    mark(Slot, I, Y);
}

RUN(12, 4000) {
  sweep(In->Out, N, At);
  return 0;
}
#endif

#ifdef KERNEL_guarded_totals
// The totals can stay in registers. The test is a coin toss.
long Seen, Late;

KERNEL void audit(const int *Delay, size_t N, int Bound) {
  for (size_t I = 0; I < N; ++I) {
    ++Seen;
    if (Delay[I] > Bound)
      Late += Delay[I];
  }
}

RUN(12, 8000) {
  Seen = Late = 0;
  audit(In->Ints + At, N, 0);
  return Seen + Late;
}
#endif

#ifdef KERNEL_hint_lost_cmov
// A choice that is marked unpredictable should stay a conditional move.
struct Job {
  int Urgent, Bonus, Score, Pad;
};

KERNEL void rate(struct Job *J) {
  int Bonus = J->Bonus;
  J->Score = __builtin_unpredictable(J->Urgent) ? Bonus : 0;
}

PREPARE {
  static struct Job Jobs[InputLength];
  for (int I = 0; I < InputLength; ++I)
    Jobs[I] = (struct Job){.Urgent = In->Words[I] & 1, .Bonus = I};
  return Jobs;
}

RUN(12, 8000) {
  struct Job *Jobs = (struct Job *)In->State + At;
  uint64_t Sum = 0;
  for (size_t I = 0; I < N; ++I) {
    rate(Jobs + I);
    Sum += Jobs[I].Score;
  }
  return Sum;
}
#endif

#ifdef KERNEL_lexer_states
// Each state can jump straight to the next, with no dispatch.
enum { Gap, Word, Number, Quote, Escape, Note };

KERNEL uint64_t tally(const unsigned char *P, const unsigned char *End) {
  uint64_t Score = 0;
  for (int State = Gap; P != End; ++P) {
    unsigned C = *P;
    switch (State) {
    case Gap:
      if (C - 'a' < 26)
        State = Word;
      else if (C - '0' < 10)
        State = Number;
      else if (C == '"')
        State = Quote;
      else if (C == '#')
        State = Note;
      break;
    case Word:
      if (C - 'a' >= 26)
        Score += 1, State = Gap;
      break;
    case Number:
      if (C - '0' >= 10)
        Score += 100, State = Gap;
      break;
    case Quote:
      if (C == '\\')
        State = Escape;
      else if (C == '"')
        Score += 10000, State = Gap;
      break;
    case Escape:
      Score ^= C;
      State = Quote;
      break;
    case Note:
      if (C == '\n')
        Score += 7, State = Gap;
      break;
    }
  }
  return Score;
}

PREPARE {
  static const char *const Pieces[] = {"width ",
                                       "x ",
                                       "20480 ",
                                       "\"some \\t quoted words\" ",
                                       "# a remark to the line end\n",
                                       "configuration ",
                                       "7 ",
                                       "= "};
  static unsigned char Text[InputLength];
  const char *Rest = "";
  for (size_t I = 0; I < InputLength; ++I) {
    if (!*Rest)
      Rest = Pieces[In->Words[I] % 8];
    Text[I] = *Rest++;
  }
  return Text;
}

RUN(32, 8000) {
  const unsigned char *Text = In->State;
  return tally(Text + At, Text + At + N);
}
#endif

#ifdef KERNEL_long_reduction_sum
// This and the next three need several accumulators to be fast.
KERNEL int32_t fold(const int32_t *V, size_t N) {
  int32_t R = 0;
  for (size_t I = 0; I < N; ++I)
    R += V[I];
  return R;
}

RUN(12, 4096) { return fold(In->Ints, N); }
#endif

#ifdef KERNEL_long_reduction_max
KERNEL int32_t fold(const int32_t *V, size_t N) {
  int32_t R = 0;
  for (size_t I = 0; I < N; ++I)
    R = V[I] > R ? V[I] : R;
  return R;
}

RUN(12, 4096) { return fold(In->Ints, N); }
#endif

#ifdef KERNEL_long_reduction_count
KERNEL int32_t fold(const char *V, size_t N) {
  int32_t R = 0;
  for (size_t I = 0; I < N; ++I)
    R += V[I] == '\n';
  return R;
}

RUN(12, 4096) { return fold(In->Text, N); }
#endif

#ifdef KERNEL_long_reduction_dot
KERNEL int32_t fold(const int16_t *V, size_t N) {
  int32_t R = 0;
  for (size_t I = 0; I < N; ++I)
    R += V[I] * V[I + N];
  return R;
}

// Small numbers, so that the sum cannot overflow.
PREPARE {
  static _Alignas(64) int16_t V[2 * 4096];
  for (size_t I = 0; I < 2 * N; ++I)
    V[I] = In->Bytes[I];
  return V;
}

RUN(12, 4096) { return fold(In->State, N); }
#endif

#ifdef KERNEL_rare_call_vectorised
// The call looks rare but is not, and the loop is vectorised only if it is
// inlined.
unsigned mix(unsigned X, unsigned K) {
  X ^= X >> 16;
  X *= 0x7feb352d;
  X ^= X >> 15;
  X *= 0x846ca68b;
  X ^= X >> 16;
  X += K;
  X ^= X << 13;
  X ^= X >> 17;
  X ^= X << 5;
  X *= 9;
  X ^= X >> 11;
  X += X << 15;
  X ^= X >> 7;
  X *= 0x2c1b3c6d;
  X ^= X >> 12;
  X *= 0x297a2d39;
  X ^= X >> 15;
  X += K * 3;
  X ^= X << 9;
  X ^= X >> 3;
  X += X << 7;
  X ^= X >> 10;
  return X;
}

static unsigned get(int X, const unsigned *Cache) {
  if (!Cache)
    return mix(X, 3);
  return Cache[X & 255];
}

KERNEL unsigned total(const int *A, long N, const unsigned *Cache) {
  unsigned T = 0;
  for (long I = 0; I < N; I++)
    T += get(A[I], Cache);
  return T;
}

RUN(12, 4096) { return total(In->Ints, N, NULL); }
#endif

#ifdef KERNEL_record_low
// A new record is rare, so a branch beats a chain of conditional moves.
KERNEL uint64_t cheapestOver(const uint32_t *Price, size_t N, uint32_t Floor) {
  uint32_t Best = -1, Ties = 0;
  for (size_t I = 0; I < N; ++I) {
    uint32_t P = Price[I];
    if (P < Best && P >= Floor)
      Best = P, Ties = 0;
    else if (P == Best)
      ++Ties;
  }
  return (uint64_t)Best + Ties;
}

RUN(12, 8000) { return cheapestOver(In->Words + At, N, At); }
#endif

#ifdef KERNEL_search_select
// The halving step is a coin toss, so it should be a conditional move.
KERNEL size_t bandOf(const uint32_t *Edge, size_t Bands, uint32_t X) {
  size_t At = 0;
  for (size_t Step; (Step = Bands >> 1); Bands -= Step)
    At = Edge[At + Step] <= X ? At + Step : At;
  return At;
}

RUN(12, 4000) {
  uint64_t Sum = 0;
  for (size_t I = 0; I < N; ++I)
    Sum += bandOf(In->Sorted, N, below(In->Words[At + I], In->Sorted[N]));
  return Sum;
}
#endif

#ifdef KERNEL_slow_path_bloat
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct Sink {
  uint32_t *Buf;
  size_t Used, Room, Limit;
  uint64_t Digest;
  int Closed, Verbose;
};

// If this is inlined into put(), put() is too large to be inlined itself.
static void spill(struct Sink *S, uint32_t X) {
  if (S->Closed) {
    fprintf(stderr, "closed sink, %zu held\n", S->Used);
    return;
  }
  if (S->Room < S->Limit) {
    size_t Room = S->Room * 2 + 16;
    uint32_t *Buf = calloc(Room, sizeof *Buf);
    if (!Buf) {
      perror("sink");
      S->Closed = 1;
      return;
    }
    if (S->Used)
      memcpy(Buf, S->Buf, S->Used * sizeof *Buf);
    free(S->Buf);
    S->Buf = Buf;
    S->Room = Room;
  } else {
    for (size_t I = 0; I < S->Used; I += 256)
      S->Digest = S->Digest * 31 + S->Buf[I];
    if (S->Verbose)
      printf("flushed %zu\n", S->Used);
    S->Used = 0;
  }
  S->Buf[S->Used++] = X;
}

static void put(struct Sink *S, uint32_t X) {
  if (S->Used < S->Room)
    S->Buf[S->Used++] = X;
  else
    spill(S, X);
}

KERNEL void emitRows(struct Sink *S, uint32_t N) {
  for (uint32_t I = 0; I < N; ++I)
    put(S, I), put(S, I * 7), put(S, N - I);
}

// The sink starts at its limit, so it never frees the buffer.
RUN(12, 10000) {
  struct Sink S = {.Buf = In->Out, .Room = 4000, .Limit = 4000};
  emitRows(&S, N);
  return S.Digest + S.Used;
}
#endif

#ifdef KERNEL_switch_vm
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

// Each handler can end in an indirect jump of its own.
KERNEL uint64_t interpret(const unsigned char *Code, uint64_t *Var,
                          uint64_t *SP) {
  const unsigned char *PC = Code;
  for (;;)
    switch (*PC++) {
    case Lit:
      *++SP = *PC++;
      break;
    case Get:
      *++SP = Var[*PC++];
      break;
    case Set:
      Var[*PC++] = *SP--;
      break;
    case Add:
      --SP;
      *SP += SP[1];
      break;
    case Sub:
      --SP;
      *SP -= SP[1];
      break;
    case Mul:
      --SP;
      *SP *= SP[1];
      break;
    case Xor:
      --SP;
      *SP ^= SP[1];
      break;
    case And:
      --SP;
      *SP &= SP[1];
      break;
    case Shr:
      --SP;
      *SP >>= SP[1];
      break;
    case Shl:
      --SP;
      *SP <<= SP[1];
      break;
    case Or:
      --SP;
      *SP |= SP[1];
      break;
    case Not:
      *SP = ~*SP;
      break;
    case Dup:
      SP[1] = *SP;
      ++SP;
      break;
    case Pop:
      --SP;
      break;
    case Less:
      --SP;
      *SP = *SP < SP[1];
      break;
    case Same:
      --SP;
      *SP = *SP == SP[1];
      break;
    case Show:
      printf("%lu\n", *SP--);
      break;
    case Jnz:
      PC = *SP-- ? Code + *PC : PC + 1;
      break;
    case Jmp:
      PC = Code + *PC;
      break;
    case End:
      return Var[1];
    default:
      abort();
    }
}

RUN(4, 2000) {
  static const unsigned char Code[] = {
      Get, 1, Lit, 33, Mul, Get, 0,   Xor, Dup, Lit, 9,   Shr, Add,
      Set, 1, Get, 0,  Lit, 1,   Sub, Dup, Set, 0,   Jnz, 0,   End};
  uint64_t Var[2] = {N, 1}, Stack[16];
  return interpret(Code, Var, Stack);
}
#endif

#ifdef KERNEL_udiv_by_7
// On x86-64 the division can be one wide multiplication.
KERNEL uint32_t weeksChain(uint32_t X, uint32_t N) {
  for (uint32_t I = 0; I < N; ++I)
    X = X / 7 ^ I * 2654435761U;
  return X;
}

RUN(12, 4000) { return weeksChain(In->Words[At], N); }
#endif
