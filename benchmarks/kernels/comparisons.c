// Searches that call the C library to compare strings. In the later ones, the
// first byte seldom settles a comparison, or does so at random.

#include "Kernel.h"

#include <stdlib.h>
#include <string.h>

enum { Width = 16, Names = 1 << 14 };
typedef char Name[Width];

/// Returns random names, each of 4 to 11 of \p Letters after \p Prefix.
UNUSED static Name *makeNames(const struct Input *In, const char *Prefix,
                              const char *Letters) {
  Name *All = calloc(Names, Width);
  const uint32_t *Word = In->Words;
  for (size_t I = 0; I < Names; ++I) {
    char *End = stpcpy(All[I], Prefix);
    for (int Left = 4 + below(*Word++, 8); Left; --Left)
      *End++ = Letters[below(*Word++, strlen(Letters))];
  }
  return All;
}

#define ALPHABET "abcdefghijklmnopqrstuvwxyz"

#if defined KERNEL_keyword_chain || defined KERNEL_option_chain
#define SUM_OF_KINDS                                                           \
  Name *All = In->State;                                                       \
  uint64_t Sum = 0;                                                            \
  for (size_t I = 0; I < N; ++I)                                               \
    Sum += kindOf(All[(At + I) % Names]);                                      \
  return Sum;
#endif

#ifdef KERNEL_keyword_chain
KERNEL int kindOf(const char *Word) {
  if (!strcmp(Word, "else"))
    return 1;
  if (!strcmp(Word, "while"))
    return 2;
  if (!strcmp(Word, "break"))
    return 3;
  if (!strncmp(Word, "struct", 6))
    return 4;
  return strcmp(Word, "goto") == 0 ? 5 : Word[1];
}

PREPARE { return makeNames(In, "", ALPHABET); }

RUN(8, 1000){SUM_OF_KINDS}
#endif

#ifdef KERNEL_option_chain
KERNEL int kindOf(const char *Option) {
  if (!strcmp(Option, "--help"))
    return 1;
  if (!strcmp(Option, "--output"))
    return 2;
  if (!strncmp(Option, "--level=", 8))
    return 3;
  return strcmp(Option, "--quiet") == 0 ? 4 : Option[2];
}

PREPARE { return makeNames(In, "--", ALPHABET); }

RUN(8, 1000){SUM_OF_KINDS}
#endif

KERNEL UNUSED static size_t findName(Name *Table, size_t N, const char *Key) {
  size_t I = 0;
  while (I < N && strcmp(Table[I], Key) != 0)
    ++I;
  return I;
}

#define FIND_NAME                                                              \
  Name *All = In->State;                                                       \
  return findName(All + At % (Names - N), N, All[In->Words[At] % Names]);

#ifdef KERNEL_find_word
PREPARE { return makeNames(In, "", ALPHABET); }

RUN(8, 1000){FIND_NAME}
#endif

#ifdef KERNEL_find_path
PREPARE {
  return makeNames(In, "/a/", ALPHABET);
}

RUN(8, 1000){FIND_NAME}
#endif

#ifdef KERNEL_find_gene
PREPARE {
  return makeNames(In, "", "ACGT");
}

RUN(8, 1000){FIND_NAME}
#endif

#ifdef KERNEL_count_marked_lines
KERNEL size_t countMarked(Name *Lines, size_t N) {
  size_t Count = 0;
  for (size_t I = 0; I < N; ++I)
    if (strncmp(Lines[I], "aaaa-", 5) == 0)
      ++Count;
  return Count;
}

PREPARE { return makeNames(In, "", "ab"); }

RUN(8, 1000) { return countMarked((Name *)In->State + At % (Names - N), N); }
#endif

#ifdef KERNEL_bisect_words
KERNEL size_t bisect(Name *Table, size_t N, const char *Key) {
  size_t Low = 0;
  while (Low < N) {
    size_t Middle = (Low + N) / 2;
    int Order = strcmp(Key, Table[Middle]);
    if (Order == 0)
      return Middle;
    if (Order < 0)
      N = Middle;
    else
      Low = Middle + 1;
  }
  return Low;
}

static int compareNames(const void *A, const void *B) { return strcmp(A, B); }

PREPARE {
  Name *All = makeNames(In, "", ALPHABET);
  qsort(All, N, Width, compareNames);
  return All;
}

RUN(30, 4000) {
  Name *All = In->State;
  return bisect(All, N, All[In->Words[At] % Names]);
}
#endif
