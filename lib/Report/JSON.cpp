//===- JSON.cpp - A report as JSON, alone or inside a page ----------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Report/Text.h"
#include "layline/Report/Writers.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Format.h"

using namespace llvm;
using namespace layline;

/// Writes a decimal figure as it was read, without binary noise in its tail.
static void writeNumber(json::OStream &J, double Value) {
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

/// Writes the report. \p Extend may add attributes to each function.
static void
writeReport(const Report &R, json::OStream &J,
            function_ref<void(const FunctionRecord &)> Extend = {}) {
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

/// Page.html with its style and script. The script draws the page from data
/// that takes the place of DataMark.
static constexpr StringLiteral Page =
#include "Page.inc"
    ;
static constexpr StringLiteral DataMark = "{{data}}";

/// Blocks are most of the page, so they are arrays and not objects.
static void writeBlock(json::OStream &J, const BlockRecord &B) {
  J.array([&] {
    J.value(B.Id);
    J.value(B.Origin);
    J.value(B.Offset);
    J.value(B.Size);
    writeNumber(J, B.Runs);
    J.value(json::Array(B.Lines));
    for (const JumpRecord &Jump : B.Jumps)
      J.array([&] {
        J.value(Jump.To);
        writeNumber(J, Jump.Taken);
      });
  });
}

static void writeBlocks(json::OStream &J, StringRef Key,
                        const LayoutRecord &Layout) {
  J.attributeArray(Key, [&] {
    for (const BlockRecord &B : Layout.Blocks)
      writeBlock(J, B);
  });
}

/// Writes the lines from the function's name to its last code.
static void writeSource(json::OStream &J, const FunctionRecord &F,
                        ArrayRef<StringRef> File) {
  size_t Last = F.Location.Line;
  for (const BlockRecord &B : F.Old.Blocks)
    for (size_t Line : B.Lines)
      Last = std::max(Last, Line);
  J.attributeArray("source", [&] {
    for (StringRef Text : File.take_front(Last).drop_front(
             std::min<size_t>(F.Location.Line - 1, File.size())))
      J.value(jsonText(Text.rtrim()));
  });
}

void layline::writeHTML(const Report &R, SourceReader ReadSource,
                        raw_ostream &OS) {
  std::string Data;
  raw_string_ostream DataOS(Data);
  json::OStream J(DataOS);
  StringMap<SmallVector<StringRef, 0>> Files;
  writeReport(R, J, [&](const FunctionRecord &F) {
    if (!F.wasMeasured())
      return;
    writeBlocks(J, "oldBlocks", F.Old);
    writeBlocks(J, "newBlocks", F.New);
    if (!F.Location.Line)
      return;
    auto [File, IsNew] = Files.try_emplace(F.Location.File);
    if (StringRef Text = IsNew ? ReadSource(File->first()) : ""; !Text.empty())
      Text.split(File->second, '\n');
    writeSource(J, F, File->second);
  });

  auto [Head, Tail] = Page.split(DataMark);
  OS << Head;
  // A "</script>" in the data would end its element. JSON has '<' only inside
  // strings, where it can be escaped.
  for (char C : Data)
    if (C == '<')
      OS << "\\u003c";
    else
      OS << C;
  OS << Tail;
}
