//===- Patch.cpp - Hints as a patch ---------------------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Report/Writers.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace layline;

std::string layline::applyEdits(StringRef Text, ArrayRef<Wrapping> Edits) {
  // At one offset, ranges end before others begin, and the outer ones are the
  // last to end and the first to begin.
  SmallVector<std::tuple<unsigned, bool, int64_t, StringRef>> Insertions;
  for (const Wrapping &Edit : Edits) {
    int64_t Length = Edit.End - Edit.Begin;
    Insertions.emplace_back(Edit.Begin, true, -Length, Edit.Before);
    Insertions.emplace_back(Edit.End, false, Length, Edit.After);
  }
  sort(Insertions);
  std::string Result;
  unsigned Done = 0;
  for (auto [Offset, Begins, Rank, Inserted] : Insertions) {
    Result += Text.slice(std::exchange(Done, Offset), Offset);
    Result += Inserted;
  }
  return Result += Text.substr(Done);
}

/// Returns the lines of \p Text, each with its end.
static SmallVector<StringRef, 0> linesOf(StringRef Text) {
  SmallVector<StringRef, 0> Lines;
  for (; !Text.empty(); Text = Text.substr(Lines.back().size()))
    Lines.push_back(
        Text.take_front(std::min(Text.find('\n'), Text.size()) + 1));
  return Lines;
}

/// Git takes any name in quotes, with the escapes of C.
static std::string quoted(const Twine &Path) {
  std::string Plain = Path.str(), Escaped;
  raw_string_ostream OS(Escaped);
  for (unsigned char C : Plain)
    if (isPrint(C) && C != '"' && C != '\\')
      OS << C;
    else
      OS << format("\\%03o", C);
  return Escaped == Plain && !Plain.contains(' ') ? Plain : '"' + Escaped + '"';
}

void layline::writeDiff(StringRef Path, StringRef Old, StringRef New,
                        raw_ostream &OS) {
  constexpr size_t Context = 3;
  SmallVector<StringRef, 0> From = linesOf(Old), To = linesOf(New);
  SmallVector<std::pair<size_t, size_t>> Hunks;
  for (const auto &[I, Before, After] : enumerate(From, To)) {
    if (Before == After)
      continue;
    size_t First = I - std::min(I, Context);
    if (Hunks.empty() || Hunks.back().second < First)
      Hunks.emplace_back(First, 0);
    Hunks.back().second = std::min(I + 1 + Context, From.size());
  }
  OS << "--- " << quoted("a/" + Path) << "\n+++ " << quoted("b/" + Path)
     << "\n";
  auto Write = [&](char Mark, StringRef Line) {
    OS << Mark << Line
       << (Line.ends_with("\n") ? "" : "\n\\ No newline at end of file\n");
  };
  for (auto [First, End] : Hunks) {
    OS << formatv("@@ -{0},{1} +{0},{1} @@\n", First + 1, End - First);
    for (size_t I = First; I < End; ++I) {
      Write(From[I] == To[I] ? ' ' : '-', From[I]);
      if (From[I] != To[I])
        Write('+', To[I]);
    }
  }
}
