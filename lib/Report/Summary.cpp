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

static void writeTotals(const Report &R, raw_ostream &OS) {
  OS << (R.WrongGuesses ? "In the profiled run" : "By estimated frequencies")
     << ", against stock clang:\n";
  auto Row = [&](StringRef Name, double Before, double After) {
    if (Before > 0)
      OS << formatv("  {0,-14} {1,6:F3}\n", Name, After / Before);
  };
  Row("jumps taken", R.Before.Jumps, R.After.Jumps);
  Row("calls", R.Before.Calls, R.After.Calls);
  Row("instructions", R.Before.Instructions, R.After.Instructions);
  Row("bytes of code", R.Before.Bytes, R.After.Bytes);
}

static void writeDecisions(const Report &R, raw_ostream &OS) {
  unsigned Changed = 0, Spent = 0;
  std::map<StringRef, unsigned> Kept, Kinds;
  for (const FunctionRecord &F : R.Functions) {
    ++(F.WhyKept ? Kept[*F.WhyKept] : Changed);
    for (const Decision &D : F.Decisions) {
      ++Kinds[D.Kind];
      Spent += D.Cost;
    }
  }
  OS << formatv("\nLayline changed the layout of {0} of {1} functions with "
                "branches.\n",
                Changed, R.Functions.size());
  for (auto [Reason, Count] : Kept)
    OS << formatv("  {0} kept: {1}\n", Count, Reason);
  if (Spent)
    OS << formatv("It inlined {0} call(s) and copied {1} loop(s), for {2:N} "
                  "instructions.\n",
                  Kinds["Inlined"], Kinds["LoopCopied"], Spent);
}

static void writeGains(const Report &R, raw_ostream &OS) {
  auto Best = ArrayRef(R.Functions)
                  .take_front(MaxRows)
                  .take_while([](const FunctionRecord &F) {
                    return F.jumpsSaved() > 0;
                  });
  if (!Best.empty())
    OS << "\nGreatest gains, in jumps taken per call:\n"
       << formatv("{0,12} {1,12}  function\n", "stock", "Layline");
  for (const FunctionRecord &F : Best) {
    OS << formatv("{0,12:F2} {1,12:F2}  {2}", F.Before.Jumps, F.After.Jumps,
                  printable(F.Name));
    if (F.Location.Line)
      OS << " (" << describe(F.Location) << ")";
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
    OS << formatv("  {0}: {1}\n    went one way {2:N} times of {3:N}; the "
                  "guess for that way was {4:F0}% ({5})\n",
                  describe(W.Branch), printable(W.Source), W.ActualCount,
                  W.Runs, W.Percent, W.Reason);
    if (!W.Fix)
      OS << "    no hint takes effect here\n";
    else if (W.Fix->Edit)
      OS << formatv("    at {0}, write {1}\n", describe(W.Fix->At),
                    printable(W.Fix->Text));
    else
      OS << "    add to the list: " << printable(W.Fix->Text) << "\n";
  }
}

void layline::writeSummary(const Report &R, raw_ostream &OS) {
  writeTotals(R, OS);
  writeDecisions(R, OS);
  writeGains(R, OS);
  if (R.WrongGuesses)
    writeWrongGuesses(*R.WrongGuesses, OS);
}
