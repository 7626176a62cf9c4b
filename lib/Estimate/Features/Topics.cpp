//===- Topics.cpp - What names and strings are about ----------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Estimate/Features/Topics.h"
#include "layline/Support/Names.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace layline;

namespace {
struct Vocabulary {
  Topic About;
  /// Space-separated. Each matches a whole word, but a * at either end stands
  /// for any letters, since C names run words together: "yyerror", "strncmp".
  StringLiteral Patterns;
};
} // namespace

/// A word takes the first topic that it matches, so "dealloc" does not
/// allocate.
static constexpr Vocabulary NameVocabulary[] = {
    {Topic::Error,
     "*error error* *errorf *fatal* *panic* *fail failf failed failure *abort "
     "*assert assertion throw* *throw corrupt* invalid illegal* *errno *warn "
     "warnf warnx *warning complain* *overflow *nomem nomemory misuse "
     "unexpected* err errx errmsg die bad oom bug raise"},
    {Topic::Grow, "*realloc* grow* *grow resize* *resize enlarge* *rehash "
                  "expand extend reserve"},
    {Topic::Free, "*free freeall destroy* *destroy delete* *delete release "
                  "*dealloc deallocate close clear"},
    {Topic::Allocate,
     "*alloc *malloc* allocate *strdup *strndup *memalign new"},
    {Topic::Log, "debug* *debug trace print* *printf vprint dump* verbose "
                 "report log msg message puts dbg"},
    {Topic::Slow, "slow slowpath *flush flushbuf refill underflow collect "
                  "fallback gc fill wait wake uflow"},
    {Topic::Init, "setup initialise initialize init create open"},
    {Topic::Compare,
     "*cmp cmp* compare* *compare *equal equals match matches eq same"},
    {Topic::Search, "find* *find lookup* *lookup search bsearch *strchr "
                    "*memchr *strstr get has is"},
};

static constexpr Vocabulary TextVocabulary[] = {
    {Topic::Error,
     "*error fail fails failed failure invalid illegal cannot can't couldn't "
     "unable *expected unknown unsupported missing *warning corrupt* overflow* "
     "exceed* must malformed"},
};

/// The word after one of these names what is asked about or measured, and not
/// what is done: "is_error", "find_free", "squared_error".
static constexpr StringLiteral Qualifiers =
    "is has get find lookup count num no calc calculate compute estimate "
    "measure sum total min max mean average abs absolute relative square "
    "squared rms standard";

/// Library calls that report failure with a null or a negative result.
static constexpr StringLiteral SystemCalls =
    "accept bind chdir close connect creat dup dup2 fclose fdopen fflush fgetc "
    "fgets fopen fopen64 fork fprintf fputc fputs fseek fstat fstat64 fsync "
    "ftell ftruncate getc getchar getline ioctl listen lseek lseek64 mkstemp "
    "mmap mmap64 munmap open open64 opendir pipe popen pread pread64 putc "
    "pwrite pwrite64 read recv rename send snprintf socket vsnprintf waitpid "
    "write";

static bool matches(StringRef Patterns, StringRef Word) {
  return any_of(split(Patterns, ' '), [&](StringRef Stem) {
    bool AnyPrefix = Stem.consume_front("*");
    if (Stem.consume_back("*"))
      return AnyPrefix ? Word.contains(Stem) : Word.starts_with(Stem);
    return AnyPrefix ? Word.ends_with(Stem) : Word == Stem;
  });
}

/// Removes the first word from \p Text, and returns it in lower case. A capital
/// after a small letter starts a new word.
static std::string takeWord(StringRef &Text) {
  Text = Text.drop_until(isAlpha);
  size_t End = std::min<size_t>(1, Text.size());
  while (End < Text.size() && (isAlpha(Text[End]) || Text[End] == '\'') &&
         !(isUpper(Text[End]) && isLower(Text[End - 1])))
    ++End;
  StringRef Word = Text.take_front(End).rtrim('\'');
  Text = Text.drop_front(End);
  return Word.lower();
}

static Topics topicsOfWords(StringRef Text, ArrayRef<Vocabulary> Table) {
  Topics Found = 0;
  std::string Previous;
  while (!Text.empty()) {
    std::string Word = takeWord(Text);
    const Vocabulary *Entry = find_if(
        Table, [&](const Vocabulary &V) { return matches(V.Patterns, Word); });
    // "is_equal" still compares.
    if (Entry != Table.end() &&
        (Entry->About == Topic::Compare || !matches(Qualifiers, Previous)))
      Found |= bit(Entry->About);
    Previous = std::move(Word);
  }
  return Found;
}

Topics layline::topicsOfName(StringRef Name) {
  Topics Found = topicsOfWords(
      demangledPart(Name, &ItaniumPartialDemangler::getFunctionBaseName),
      NameVocabulary);
  if (Name == "stderr" || Name == "_ZSt4cerr" || Name == "perror")
    Found |= bit(Topic::Stderr);
  if (matches(SystemCalls, Name))
    Found |= bit(Topic::System);
  return Found;
}

Topics layline::topicsOfText(StringRef Text) {
  constexpr size_t MaxLength = 80;
  return bit(Topic::String) |
         topicsOfWords(Text.take_front(MaxLength), TextVocabulary);
}
