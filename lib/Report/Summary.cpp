//===- Summary.cpp - A record in a few lines of text ----------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Report/Text.h"
#include "layline/Report/Writers.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/FormatVariadic.h"
#include <map>

using namespace llvm;
using namespace layline;

static constexpr size_t MaxRows = 10;

static std::string describe(const SourceLocation &L) {
  return formatv("{0}:{1}", printable(L.File), L.Line);
}

static void writeGains(ArrayRef<FunctionRecord> Functions, raw_ostream &OS) {
  std::vector<const FunctionRecord *> Changed;
  std::map<StringRef, unsigned> Kept;
  uint64_t OldBytes = 0, NewBytes = 0;
  for (const FunctionRecord &F : Functions) {
    if (F.WhyKept) {
      ++Kept[*F.WhyKept];
      continue;
    }
    Changed.push_back(&F);
    OldBytes += F.Old.Bytes;
    NewBytes += F.New.Bytes;
  }
  OS << formatv("Layline changed {0} of {1} functions with branches",
                Changed.size(), Functions.size());
  if (!Changed.empty())
    OS << formatv(", from {0:N} to {1:N} bytes", OldBytes, NewBytes);
  OS << ".\n";
  for (auto [Reason, Count] : Kept)
    OS << formatv("  {0} kept: {1}\n", Count, Reason);
  if (Changed.empty())
    return;

  OS << "\nGreatest gains, in estimated jumps taken per call:\n"
     << formatv("{0,12} {1,12} {2,7}  function\n", "before", "after", "gap");
  for (const FunctionRecord *F : ArrayRef(Changed).take_front(MaxRows)) {
    OS << formatv("{0,12:F2} {1,12:F2} {2,6:F1}%  {3}", F->Old.Jumps,
                  F->New.Jumps, F->GapPercent, printable(F->Name));
    if (F->Location.Line)
      OS << " (" << describe(F->Location) << ")";
    OS << "\n";
  }
}

static void writeWrongGuesses(ArrayRef<WrongGuess> Wrong, raw_ostream &OS) {
  if (Wrong.empty()) {
    OS << "\nThe profile contradicts no guess.\n";
    return;
  }
  OS << formatv("\nWrong guesses, the costliest first ({0} in all):\n",
                Wrong.size());
  for (const WrongGuess &W : Wrong.take_front(MaxRows)) {
    const Guess &G = W.Guessed;
    OS << formatv("  {0}: guessed line {1} ({2:F1}%, {3}), taken {4:N} times; "
                  "line {5} was taken {6:N} times\n    put {7} at {8}\n",
                  describe(G.Branch), G.To.Line, G.Percent, G.Reason,
                  W.GuessedCount, W.Actual.Line, W.ActualCount, W.Hint,
                  describe(W.HintAt));
  }
}

void layline::writeSummary(const Report &R, raw_ostream &OS) {
  writeGains(R.Functions, OS);
  if (R.WrongGuesses)
    writeWrongGuesses(*R.WrongGuesses, OS);
}
