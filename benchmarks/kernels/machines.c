// State machines that dispatch on a state which each arm has just set. Each
// state can jump straight to the next.

#include "Kernel.h"

/// Returns text made of random choices from 8 \p Pieces.
UNUSED static char *textOf(const struct Input *In, const char *const *Pieces) {
  static char Text[InputLength];
  const char *Rest = "";
  for (size_t I = 0; I < InputLength; ++I) {
    if (!*Rest)
      Rest = Pieces[In->Words[I] % 8];
    Text[I] = *Rest++;
  }
  return Text;
}

#ifdef KERNEL_token_tally
KERNEL uint64_t tally(const unsigned char *P, const unsigned char *End) {
  uint64_t Score = 0;
#ifdef IDEAL
#define NEXT                                                                   \
  if (P == End)                                                                \
    return Score;                                                              \
  C = *P++
  unsigned C;
Gap:
  NEXT;
  if (C - 'a' < 26)
    goto Word;
  if (C - '0' < 10)
    goto Number;
  if (C == '"')
    goto Quote;
  if (C == '#')
    goto Note;
  goto Gap;
Word:
  NEXT;
  if (C - 'a' < 26)
    goto Word;
  Score += 1;
  goto Gap;
Number:
  NEXT;
  if (C - '0' < 10)
    goto Number;
  Score += 100;
  goto Gap;
Quote:
  NEXT;
  if (C == '\\') {
    NEXT;
    Score ^= C;
  } else if (C == '"') {
    Score += 10000;
    goto Gap;
  }
  goto Quote;
Note:
  NEXT;
  if (C != '\n')
    goto Note;
  Score += 7;
  goto Gap;
#else
  enum { Gap, Word, Number, Quote, Escape, Note };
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
#endif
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
  return textOf(In, Pieces);
}

RUN(32, 8000) {
  const unsigned char *Text = In->State;
  return tally(Text + At, Text + At + N);
}
#endif

#ifdef KERNEL_strip_comments
KERNEL size_t stripComments(char *To, const char *From, size_t N) {
  size_t Length = 0;
#ifdef IDEAL
#define NEXT                                                                   \
  if (I == N)                                                                  \
    return Length;                                                             \
  C = From[I++]
  size_t I = 0;
  char C;
Code:
  NEXT;
  if (C != '/') {
    To[Length++] = C;
    goto Code;
  }
  NEXT;
  if (C == '/')
    goto Line;
  if (C == '*')
    goto Block;
  To[Length++] = '/';
  To[Length++] = C;
  goto Code;
Line:
  NEXT;
  if (C != '\n')
    goto Line;
  To[Length++] = C;
  goto Code;
Block:
  NEXT;
  if (C != '*')
    goto Block;
Star:
  NEXT;
  if (C == '/')
    goto Code;
  if (C == '*')
    goto Star;
  goto Block;
#else
  enum { Code, Slash, Line, Block, Star } State = Code;
  for (size_t I = 0; I < N; ++I) {
    char C = From[I];
    switch (State) {
    case Code:
      if (C == '/')
        State = Slash;
      else
        To[Length++] = C;
      break;
    case Slash:
      if (C == '/') {
        State = Line;
      } else if (C == '*') {
        State = Block;
      } else {
        To[Length++] = '/';
        To[Length++] = C;
        State = Code;
      }
      break;
    case Line:
      if (C == '\n') {
        To[Length++] = C;
        State = Code;
      }
      break;
    case Block:
      if (C == '*')
        State = Star;
      break;
    case Star:
      State = C == '/' ? Code : C == '*' ? Star : Block;
      break;
    }
  }
  return Length;
#endif
}

PREPARE {
  static const char *const Pieces[] = {"int total = 0;\n",
                                       "total += size / 2;\n",
                                       "// Skip the header.\n",
                                       "/* The caller frees it. */",
                                       "if (next) {\n",
                                       "}\n",
                                       "/** Counts\n * rows. */\n",
                                       "return *item;\n"};
  return textOf(In, Pieces);
}

RUN(32, 8000) { return stripComments(In->Out, (char *)In->State + At, N); }
#endif

#ifdef KERNEL_frame_receiver
// A frame is two marks, a length, a payload and a sum. The state outlives the
// call, as a frame may arrive in parts.
struct Receiver {
  enum { Idle, Marked, Sizing, Payload, Checking } State;
  unsigned Left, Good, Bad;
  uint8_t Sum;
};

KERNEL void receive(struct Receiver *R, const uint8_t *Data, int Count) {
  unsigned State = R->State, Left = R->Left;
  uint8_t Sum = R->Sum;
#ifdef IDEAL
#define NEXT(Now)                                                              \
  if (Count-- <= 0) {                                                          \
    State = Now;                                                               \
    break;                                                                     \
  }                                                                            \
  Byte = *Data++
  uint8_t Byte;
  switch (State) {
    for (;;) {
    case Idle:
      NEXT(Idle);
      if (Byte != 0xaa)
        continue;
      __attribute__((fallthrough));
    case Marked:
      NEXT(Marked);
      if (Byte != 0x55)
        continue;
      __attribute__((fallthrough));
    case Sizing:
      NEXT(Sizing);
      Left = Byte;
      Sum = 0;
      while (Left) {
      case Payload:
        if (Count-- <= 0) {
          State = Payload;
          goto Done;
        }
        Sum += *Data++;
        --Left;
      }
      __attribute__((fallthrough));
    case Checking:
      NEXT(Checking);
      if (Byte == Sum)
        R->Good++;
      else
        R->Bad++;
    }
  }
Done:
#else
  while (Count-- > 0) {
    uint8_t Byte = *Data++;
    switch (State) {
    case Idle:
      if (Byte == 0xaa)
        State = Marked;
      break;
    case Marked:
      State = Byte == 0x55 ? Sizing : Idle;
      break;
    case Sizing:
      Left = Byte;
      Sum = 0;
      State = Left ? Payload : Checking;
      break;
    case Payload:
      Sum += Byte;
      if (--Left == 0)
        State = Checking;
      break;
    case Checking:
      if (Byte == Sum)
        R->Good++;
      else
        R->Bad++;
      State = Idle;
      break;
    }
  }
#endif
  R->State = State;
  R->Left = Left;
  R->Sum = Sum;
}

PREPARE {
  static uint8_t Stream[InputLength];
  for (size_t I = 0; I + 32 < InputLength;) {
    unsigned Length = In->Words[I] % 24;
    uint8_t Sum = below(In->Words[I], 50) == 0;
    Stream[I++] = 0xaa;
    Stream[I++] = 0x55;
    Stream[I++] = Length;
    for (; Length--; ++I)
      Sum += Stream[I] = In->Bytes[I];
    Stream[I++] = Sum;
  }
  return Stream;
}

RUN(32, 8000) {
  receive(In->Out, (uint8_t *)In->State + At, N);
  return 0;
}
#endif

#ifdef KERNEL_terminal_width
enum { Esc = 27, Bell = 7 };

// Returns the width of the widest line, without its escape sequences.
KERNEL unsigned widestLine(const unsigned char *Text, size_t Length) {
  unsigned Widest = 0, Column = 0;
#ifdef IDEAL
  const unsigned char *End = Text + Length;
  unsigned char C;
#define NEXT                                                                   \
  if (Text == End)                                                             \
    goto Done;                                                                 \
  C = *Text++
Ground:
  NEXT;
  if (C == Esc)
    goto Escape;
  if (C == '\n') {
    if (Column > Widest)
      Widest = Column;
    Column = 0;
  } else {
    ++Column;
  }
  goto Ground;
Escape:
  NEXT;
  if (C == '[')
    goto Control;
  if (C == ']')
    goto Title;
  if (C == '(') {
    NEXT;
  }
  goto Ground;
Control:
  NEXT;
  if (C >= '@')
    goto Ground;
  goto Control;
Title:
  NEXT;
  if (C == Bell)
    goto Ground;
  if (C == Esc)
    goto Escape;
  goto Title;
Done:
#else
  enum { Ground, Escape, Control, Title, Charset } Mode = Ground;
  for (size_t I = 0; I < Length; I++) {
    unsigned char C = Text[I];
    switch (Mode) {
    case Ground:
      if (C == Esc) {
        Mode = Escape;
      } else if (C == '\n') {
        if (Column > Widest)
          Widest = Column;
        Column = 0;
      } else {
        ++Column;
      }
      break;
    case Escape:
      switch (C) {
      case '[':
        Mode = Control;
        break;
      case ']':
        Mode = Title;
        break;
      case '(':
        Mode = Charset;
        break;
      default:
        Mode = Ground;
      }
      break;
    case Control:
      if (C >= '@')
        Mode = Ground;
      break;
    case Title:
      if (C == Bell)
        Mode = Ground;
      else if (C == Esc)
        Mode = Escape;
      break;
    case Charset:
      Mode = Ground;
      break;
    }
  }
#endif
  return Column > Widest ? Column : Widest;
}

PREPARE {
  static const char *const Pieces[] = {"\033[1;31merror:\033[0m ",
                                       "expected a value ",
                                       "\033[38;5;208msrc/main.c\033(B\033[m ",
                                       "12 tests passed\n",
                                       "\033]0;building\007",
                                       "\033[2K[ 40%] Linking ",
                                       "\033]2;idle\033\\",
                                       "done\n"};
  static char Log[InputLength];
  const char *Rest = "";
  for (size_t I = 0; I < InputLength; ++I) {
    if (!*Rest)
      Rest = Pieces[In->Words[I] % 8];
    Log[I] = *Rest++;
  }
  return Log;
}

RUN(32, 8000) { return widestLine((unsigned char *)In->State + At, N); }
#endif
