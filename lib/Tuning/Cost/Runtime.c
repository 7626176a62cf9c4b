/*===- Runtime.c - Linked into an instrumented program --------------------===*\
|*
|* Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
|* SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
|*
|*===----------------------------------------------------------------------===*|
|*
|* Counts cannot tell a branch that alternates from a random one, nor a cached
|* load from a miss, so this simulates a branch predictor and a data cache. It
|* is compiled with the user's flags, as any dialect of C or C++. Threads share
|* the tables without locks: a race only makes the simulation less accurate.
|*
\*===----------------------------------------------------------------------===*/

#ifdef __cplusplus
extern "C" {
#endif

#define UNCOUNTED                                                              \
  __attribute__((no_profile_instrument_function, no_sanitize("thread")))

typedef __UINT64_TYPE__ Word;

/* Simulation is off until the program has passed this many branches. */
int __layline_pause;
/* How many real events a simulated one stands for; 0 while warming up. */
static Word Weight = 1;

/* After Unsampled branches, a run cycles through a pause, a warm-up of the
   tables and a counted burst, so that one branch in Share is counted. */
UNCOUNTED static void advance(void) {
  enum {
    Unsampled = 1 << 28,
    Warming = 1 << 18,
    Counting = 3 << 18,
    Share = 32
  };
  static int Left = Unsampled;
  if (--Left > 0)
    return;
  if (Weight)
    __layline_pause = (Share - 1) * Counting - Warming;
  Left = Weight ? Warming : Counting;
  Weight = Weight ? 0 : Share;
}

enum { Tables = 4, IndexBits = 13, MostConfident = 3 };

static struct Entry {
  unsigned short Tag;
  unsigned char Outcome, Confidence;
} Entries[Tables][1 << IndexBits];

static Word History;

/* Returns Weight if the branch at Site was not expected to go to Target. As in
   TAGE, the entry with the longest matching history predicts. */
UNCOUNTED Word __layline_branch(Word Site, Word Target) {
  static const Word Masks[Tables] = {0, 0xff, 0xffffff, ~(Word)0};
  const Word Mix = 0x9e3779b97f4a7c15;
  unsigned char Outcome = Target * Mix >> 56;
  struct Entry *Found = 0, *Longer = 0;
  unsigned short LongerTag = 0;
  int I, Missed;
  advance();
  for (I = Tables - 1; !Found; --I) {
    Word Hash = ((History & Masks[I]) * Mix + Site) * Mix;
    struct Entry *Here = &Entries[I][Hash >> (64 - IndexBits)];
    unsigned short Tag = Hash >> 32;
    if (I == 0 || Here->Tag == Tag) {
      Found = Here;
    } else {
      Longer = Here;
      LongerTag = Tag;
    }
  }

  Missed = Found->Outcome != Outcome;
  History = Target < 2 ? History << 1 | Target : History << 3 ^ Outcome;
  if (!Missed) {
    Found->Confidence += Found->Confidence < MostConfident;
    return 0;
  }
  if (Found->Confidence)
    --Found->Confidence;
  else
    Found->Outcome = Outcome;
  if (Longer) {
    Longer->Tag = LongerTag;
    Longer->Outcome = Outcome;
    Longer->Confidence = 0;
  }
  return Weight;
}

enum { LineBits = 6, Lines = 1 << 14 };
static __UINTPTR_TYPE__ Tags[Lines];

UNCOUNTED static int isCached(__UINTPTR_TYPE__ Line) {
  return Tags[Line % Lines] == Line;
}

/* Returns Weight if Address misses a direct-mapped cache. A line next to a
   cached one counts as prefetched. */
UNCOUNTED Word __layline_load(const void *Address) {
  __UINTPTR_TYPE__ Line = (__UINTPTR_TYPE__)Address >> LineBits;
  if (isCached(Line))
    return 0;
  Tags[Line % Lines] = Line;
  return isCached(Line - 1) || isCached(Line + 1) ? 0 : Weight;
}

#ifdef __cplusplus
}
#endif
