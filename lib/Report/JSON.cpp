//===- JSON.cpp - A record for other programs -----------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "JSON.h"
#include "llvm/Support/Format.h"

using namespace llvm;
using namespace layline;

void layline::writeNumber(json::OStream &J, double Value) {
  J.rawValue([&](raw_ostream &OS) { OS << format("%.15g", Value); });
}

static void write(json::OStream &J, StringRef Key, double Value) {
  J.attributeBegin(Key);
  writeNumber(J, Value);
  J.attributeEnd();
}

static void write(json::OStream &J, StringRef Key, const SourceLocation &L) {
  if (!L.Line)
    return;
  J.attributeObject(Key, [&] {
    J.attribute("file", jsonText(L.File));
    J.attribute("line", L.Line);
    J.attribute("column", L.Column);
  });
}

static void write(json::OStream &J, StringRef Key, const LayoutRecord &L) {
  J.attributeObject(Key, [&] {
    write(J, "score", L.Score);
    write(J, "jumps", L.Jumps);
    J.attribute("bytes", L.Bytes);
  });
}

static void writeFields(json::OStream &J, const Guess &G) {
  write(J, "location", G.Branch);
  write(J, "to", G.To);
  write(J, "percent", G.Percent);
  J.attribute("reason", jsonText(G.Reason));
}

static void writeFields(json::OStream &J, const WrongGuess &W) {
  writeFields(J, W.Guessed);
  J.attribute("count", W.GuessedCount);
  write(J, "actual", W.Actual);
  J.attribute("actualCount", W.ActualCount);
  J.attribute("hint", W.Hint);
  write(J, "hintAt", W.HintAt);
}

template <typename T>
static void writeList(json::OStream &J, StringRef Key,
                      const std::vector<T> &List) {
  J.attributeArray(Key, [&] {
    for (const T &Item : List)
      J.object([&] { writeFields(J, Item); });
  });
}

static void writeFields(json::OStream &J, const FunctionRecord &F) {
  J.attribute("symbol", jsonText(F.Symbol));
  J.attribute("name", jsonText(F.Name));
  write(J, "location", F.Location);
  if (F.WhyKept)
    J.attribute("kept", jsonText(*F.WhyKept));
  if (F.wasMeasured()) {
    write(J, "before", F.Old);
    write(J, "after", F.New);
    write(J, "gapPercent", F.GapPercent);
  }
  writeList(J, "branches", F.Guesses);
}

void layline::writeReport(const Report &R, json::OStream &J,
                          function_ref<void(const FunctionRecord &)> Extend) {
  J.object([&] {
    J.attribute("version", ReportFormatVersion);
    J.attributeArray("functions", [&] {
      for (const FunctionRecord &F : R.Functions)
        J.object([&] {
          writeFields(J, F);
          if (Extend)
            Extend(F);
        });
    });
    if (R.WrongGuesses)
      writeList(J, "wrongGuesses", *R.WrongGuesses);
  });
}

void layline::writeJSON(const Report &R, raw_ostream &OS) {
  json::OStream J(OS, /*IndentSize=*/1);
  writeReport(R, J);
  OS << "\n";
}
