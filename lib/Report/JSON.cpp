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
#include <unordered_map>

using namespace llvm;
using namespace layline;

/// No frequency is known to more digits.
static void writeNumber(json::OStream &J, double Value) {
  J.rawValue([&](raw_ostream &OS) { OS << format("%.5g", Value); });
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

static void write(json::OStream &J, StringRef Key, const Figures &F) {
  J.attributeObject(Key, [&] {
    write(J, "jumps", F.Jumps);
    write(J, "calls", F.Calls);
    write(J, "instructions", F.Instructions);
    J.attribute("bytes", F.Bytes);
  });
}

static void writeFields(json::OStream &J, const Decision &D) {
  write(J, "location", D.At);
  J.attribute("kind", jsonText(D.Kind));
  J.attribute("text", jsonText(D.Text));
  J.attribute("cost", D.Cost);
}

static void writeFields(json::OStream &J, const Guess &G) {
  write(J, "location", G.Branch);
  write(J, "to", G.To);
  write(J, "percent", G.Percent);
  J.attribute("reason", jsonText(G.Reason));
}

static void writeFields(json::OStream &J, const WrongGuess &W) {
  write(J, "location", W.Branch);
  J.attribute("source", jsonText(W.Source));
  J.attribute("symbol", jsonText(W.Symbol));
  write(J, "percent", W.Percent);
  J.attribute("reason", jsonText(W.Reason));
  J.attribute("runs", W.Runs);
  J.attribute("actualCount", W.ActualCount);
  J.attribute("cost", W.Cost);
  if (W.Fix) {
    J.attribute(W.Fix->Edit ? "hint" : "listEntry", jsonText(W.Fix->Text));
    write(J, "hintAt", W.Fix->At);
  }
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
  write(J, "weight", F.Weight);
  write(J, "before", F.Before);
  write(J, "after", F.After);
  if (F.GapPercent)
    write(J, "gapPercent", *F.GapPercent);
  writeList(J, "decisions", F.Decisions);
  writeList(J, "branches", F.Guesses);
}

/// Writes the report's fields. \p Extend may add to those of each function.
static void writeFields(const Report &R, json::OStream &J,
                        function_ref<void(const FunctionRecord &)> Extend) {
  J.attribute("version", ReportFormatVersion);
  write(J, "before", R.Before);
  write(J, "after", R.After);
  J.attribute("budget", R.Budget);
  J.attribute("failed", json::Array(map_range(R.Failed, jsonText)));
  J.attributeObject("reasons", [&] {
    for (const auto &[Reason, Meaning] : R.Reasons)
      J.attribute(Reason, Meaning);
  });
  J.attributeArray("functions", [&] {
    for (const FunctionRecord &F : R.Functions)
      J.object([&] {
        writeFields(J, F);
        Extend(F);
      });
  });
  if (R.WrongGuesses)
    writeList(J, "wrongGuesses", *R.WrongGuesses);
}

void layline::writeJSON(const Report &R, raw_ostream &OS) {
  json::OStream J(OS, /*IndentSize=*/1);
  J.object([&] { writeFields(R, J, [](const FunctionRecord &) {}); });
  OS << "\n";
}

/// Page.html with its style and script. The script draws the page from data
/// that takes the place of DataMark.
static constexpr StringLiteral Page =
#include "Page.inc"
    ;
static constexpr StringLiteral DataMark = "{{data}}";

namespace {
/// Gives origins small numbers, which JavaScript can hold. 0 stays 0.
struct OriginNumbers {
  size_t operator()(uint64_t Origin) {
    return Origin ? Known.try_emplace(Origin, Known.size() + 1).first->second
                  : 0;
  }
  std::unordered_map<uint64_t, size_t> Known;
};
} // namespace

/// Blocks are most of the page, so they are arrays and not objects.
static void writeBlocks(json::OStream &J, StringRef Key,
                        ArrayRef<BlockRecord> Blocks, OriginNumbers &Numbers) {
  J.attributeArray(Key, [&] {
    for (const BlockRecord &B : Blocks)
      J.array([&] {
        J.value(Numbers(B.Origin));
        J.value(B.Offset);
        J.value(B.Size);
        writeNumber(J, B.Runs);
        J.value(B.Lines);
        for (const JumpRecord &Jump : B.Jumps)
          J.array([&] {
            J.value(Jump.To);
            writeNumber(J, Jump.Taken);
          });
      });
  });
}

/// Writes the lines from the function's name to its last code.
static void writeSource(json::OStream &J, const FunctionRecord &F,
                        ArrayRef<StringRef> File) {
  size_t Last = F.Location.Line;
  for (const BlockRecord &B :
       concat<const BlockRecord>(F.OldBlocks, F.NewBlocks))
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
  OriginNumbers Numbers;
  J.objectBegin();
  writeFields(R, J, [&](const FunctionRecord &F) {
    writeBlocks(J, "oldBlocks", F.OldBlocks, Numbers);
    writeBlocks(J, "newBlocks", F.NewBlocks, Numbers);
    if (!F.Location.Line)
      return;
    auto [File, IsNew] = Files.try_emplace(F.Location.File);
    if (StringRef Text = IsNew ? ReadSource(File->first()) : ""; !Text.empty())
      Text.split(File->second, '\n');
    writeSource(J, F, File->second);
  });
  if (R.WrongGuesses)
    J.attributeArray("wrongOrigins", [&] {
      for (const WrongGuess &W : *R.WrongGuesses)
        J.value(Numbers(W.Origin));
    });
  J.objectEnd();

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
