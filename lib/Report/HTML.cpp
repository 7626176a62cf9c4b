//===- HTML.cpp - A record as one page ------------------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "JSON.h"
#include "llvm/ADT/StringMap.h"

using namespace llvm;
using namespace layline;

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
  // Nothing but a '<' can end a script element, and JSON has it only in
  // strings, where an escape does as well.
  for (char C : Data)
    if (C == '<')
      OS << "\\u003c";
    else
      OS << C;
  OS << Tail;
}
