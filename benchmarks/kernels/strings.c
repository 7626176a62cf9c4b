// Loops over the characters of a text.

#include "Kernel.h"

#ifdef KERNEL_upper_case
KERNEL void toUpper(char *Out, const char *Text, size_t N) {
  for (size_t I = 0; I < N; ++I) {
    char C = Text[I];
    Out[I] = C >= 'a' && C <= 'z' ? C - 'a' + 'A' : C;
  }
}

RUN(16, 4000) {
  toUpper(In->Out, In->Text + At, N);
  return 0;
}
#endif

#ifdef KERNEL_count_words
#include <ctype.h>

KERNEL size_t countWords(const char *Text, size_t N) {
  size_t Words = 0;
  int InWord = 0;
  for (size_t I = 0; I < N; ++I) {
    if (isspace((unsigned char)Text[I])) {
      InWord = 0;
    } else if (!InWord) {
      InWord = 1;
      ++Words;
    }
  }
  return Words;
}

RUN(24, 4000) { return countWords(In->Text + At, N); }
#endif

#ifdef KERNEL_escape_string
KERNEL size_t escape(char *Out, const char *Text, size_t N) {
  char *End = Out;
  for (size_t I = 0; I < N; ++I) {
    switch (Text[I]) {
    case '"':
    case '\\':
      *End++ = '\\';
      *End++ = Text[I];
      break;
    case '\n':
      *End++ = '\\';
      *End++ = 'n';
      break;
    case '\t':
      *End++ = '\\';
      *End++ = 't';
      break;
    default:
      *End++ = Text[I];
    }
  }
  return End - Out;
}

RUN(16, 4000) { return escape(In->Out, In->Text + At, N); }
#endif

#ifdef KERNEL_compare_ignoring_case
#include <stdlib.h>

static int lower(int C) { return C >= 'A' && C <= 'Z' ? C + 32 : C; }

KERNEL int compare(const char *A, const char *B, size_t N) {
  for (; N; --N, ++A, ++B) {
    int Difference = lower(*A) - lower(*B);
    if (Difference || !*A)
      return Difference;
  }
  return 0;
}

PREPARE {
  char *Lower = malloc(InputLength);
  for (size_t I = 0; I < InputLength; ++I)
    Lower[I] = lower(In->Text[I]);
  return Lower;
}

RUN(12, 4000) {
  const char *Lower = In->State;
  return compare(In->Text + At, Lower + At, N);
}
#endif

#ifdef KERNEL_encode_utf8
KERNEL size_t encode(uint8_t *Out, const uint16_t *Points, size_t N) {
  uint8_t *End = Out;
  for (size_t I = 0; I < N; ++I) {
    unsigned C = Points[I];
    if (C < 0x80) {
      *End++ = C;
    } else if (C < 0x800) {
      *End++ = 0xc0 | C >> 6;
      *End++ = 0x80 | (C & 63);
    } else {
      *End++ = 0xe0 | C >> 12;
      *End++ = 0x80 | (C >> 6 & 63);
      *End++ = 0x80 | (C & 63);
    }
  }
  return End - Out;
}

// Mostly ASCII, with some accents and a few dashes.
PREPARE {
  static uint16_t Points[InputLength];
  for (size_t I = 0; I < InputLength; ++I)
    Points[I] = In->Bytes[I] < 2    ? 0x2014
                : In->Bytes[I] < 16 ? 0xe9
                                    : In->Text[I];
  return Points;
}

RUN(16, 4000) {
  const uint16_t *Points = In->State;
  return encode(In->Out, Points + At, N);
}
#endif

#ifdef KERNEL_edit_distance
static int min(int A, int B) { return A < B ? A : B; }

KERNEL int editDistance(int *Row, const char *A, const char *B, int N) {
  for (int J = 0; J <= N; ++J)
    Row[J] = J;
  for (int I = 1; I <= N; ++I) {
    int Diagonal = Row[0];
    Row[0] = I;
    for (int J = 1; J <= N; ++J) {
      int Replaced = Diagonal + (A[I - 1] != B[J - 1]);
      Diagonal = Row[J];
      Row[J] = min(Replaced, min(Row[J], Row[J - 1]) + 1);
    }
  }
  return Row[N];
}

RUN(8, 150) {
  return editDistance(In->Out, In->Text + At, In->Text + At + N, N);
}
#endif
