//===- Words.cpp - What names and strings say -----------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Estimate/Features/Words.h"
#include "layline/Support/Names.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace layline;

namespace {
struct Vocabulary {
  Topic About;
  /// Space-separated. A stem matches anywhere, as in "xrealloc"; a word that is
  /// short or ambiguous has to stand alone.
  StringLiteral Stems, Words;
};
} // namespace

static constexpr Vocabulary NameVocabulary[] = {
    {Topic::Error,
     "error fatal panic fail abort assert throw corrupt invalid illegal errno "
     "warn complain overflow nomem misuse unexpected",
     "err errx die bad oom bug raise"},
    {Topic::Grow, "realloc grow resize enlarge rehash",
     "expand extend reserve"},
    {Topic::Allocate, "alloc strdup strndup memalign", "new"},
    {Topic::Log, "debug trace print dump verbose report",
     "log msg message puts dbg"},
    {Topic::Slow, "slow flush refill underflow collect fallback",
     "gc fill wait wake uflow"},
    {Topic::Init, "setup initiali", "init create open"},
    {Topic::Free, "free destroy delete release", "close clear"},
    {Topic::Compare, "cmp compare equal match", "eq same"},
    {Topic::Search, "find lookup search strchr memchr strstr", "get has is"},
};

static constexpr StringLiteral ErrorPhrases =
    "error fail invalid illegal cannot can't couldn unable expected unknown "
    "unsupported missing warning corrupt overflow exceed must malformed";

/// Library calls that report failure with a null or a negative result.
static constexpr StringLiteral SystemCalls =
    "accept bind chdir close connect creat dup dup2 fclose fdopen fflush fgetc "
    "fgets fopen fopen64 fork fprintf fputc fputs fseek fstat fstat64 fsync "
    "ftell "
    "ftruncate getc getchar getline ioctl listen lseek lseek64 mkstemp mmap "
    "mmap64 munmap open open64 opendir pipe popen pread pread64 putc pwrite "
    "pwrite64 read recv rename send snprintf socket vsnprintf waitpid write";

static bool hasStem(StringRef Stems, StringRef Text) {
  return any_of(split(Stems, ' '),
                [&](StringRef Stem) { return Text.contains(Stem); });
}

static bool hasWord(StringRef Words, StringRef Text) {
  return is_contained(split(Words, ' '), Text);
}

/// Calls \p Visit with each run of letters, in lower case. A capital after a
/// small letter starts a new one.
static void forEachWord(StringRef Text, function_ref<void(StringRef)> Visit) {
  while (!(Text = Text.drop_until(isAlpha)).empty()) {
    size_t End = 1;
    while (End < Text.size() && isAlpha(Text[End]) &&
           !(isUpper(Text[End]) && isLower(Text[End - 1])))
      ++End;
    if (End > 1)
      Visit(Text.take_front(End).lower());
    Text = Text.drop_front(End);
  }
}

static void addWord(Meaning &M, StringRef Letters) {
  constexpr unsigned MaxWords = 4;
  Word Packed = 0;
  for (char C : Letters.take_front(6))
    Packed = Packed << 5 | (C - 'a' + 1);
  if (M.Words.size() < MaxWords)
    M.Words.push_back(Packed);
}

Meaning layline::readName(StringRef Name) {
  Meaning M;
  if (Name == "stderr" || Name == "_ZSt4cerr" || Name == "perror")
    M.About |= bit(Topic::Stderr);
  if (hasWord(SystemCalls, Name))
    M.About |= bit(Topic::System);
  forEachWord(
      demangledPart(Name, &ItaniumPartialDemangler::getFunctionBaseName),
      [&](StringRef Letters) {
        addWord(M, Letters);
        for (const Vocabulary &V : NameVocabulary)
          if (hasStem(V.Stems, Letters) || hasWord(V.Words, Letters))
            M.About |= bit(V.About);
      });
  return M;
}

Meaning layline::readText(StringRef Text) {
  constexpr size_t MaxLength = 80;
  std::string Lower = Text.take_front(MaxLength).lower();
  Meaning M;
  M.About = bit(Topic::String);
  if (hasStem(ErrorPhrases, Lower))
    M.About |= bit(Topic::Error);
  forEachWord(Lower, [&](StringRef Letters) { addWord(M, Letters); });
  return M;
}
