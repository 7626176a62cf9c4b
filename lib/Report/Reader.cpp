//===- Reader.cpp - From remarks to a record ------------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Report/Record.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Remarks/Remark.h"
#include "llvm/Remarks/RemarkParser.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace layline;
using remarks::Remark;

namespace {
class Reader {
public:
  explicit Reader(StringRef Directory) : Directory(Directory) {}

  void read(const Remark &R);
  Expected<Record> finish();

private:
  SourceLocation locate(const std::optional<remarks::RemarkLocation> &L) const;
  void readGuess(const Remark &R);
  void readCounts(const Remark &R);
  void readLayouts(const Remark &R);
  void readBlockField(const remarks::Argument &A, BlockRecord &Block);

  /// Parses \p A into \p Value if it has this key.
  template <typename T>
  void take(const remarks::Argument &A, StringRef Key, T &Value) {
    if (A.Key != Key)
      return;
    bool Parsed;
    if constexpr (std::is_floating_point_v<T>)
      Parsed = to_float(A.Val, Value);
    else
      Parsed = to_integer(A.Val, Value, 10);
    if (!Parsed)
      Problem = (Key + " is '" + A.Val + "', which is not a number").str();
  }

  StringRef Directory;
  MapVector<StringRef, FunctionRecord> Functions;
  std::vector<BranchCounts> Counts;
  std::string Problem;
};
} // namespace

SourceLocation
Reader::locate(const std::optional<remarks::RemarkLocation> &L) const {
  if (!L)
    return {};
  SmallString<128> Path(L->SourceFilePath);
  if (!Directory.empty())
    sys::path::make_absolute(Directory, Path);
  sys::path::remove_dots(Path);
  return {std::string(Path), L->SourceLine, L->SourceColumn};
}

void Reader::readGuess(const Remark &R) {
  Guess &G = Functions[R.FunctionName].Guesses.emplace_back();
  G.Branch = locate(R.Loc);
  for (const remarks::Argument &A : R.Args) {
    take(A, "Percent", G.Percent);
    if (A.Key == "To")
      G.To = locate(A.Loc);
    else if (A.Key == "Reason")
      G.Reason = A.Val;
  }
}

void Reader::readCounts(const Remark &R) {
  BranchCounts &C = Counts.emplace_back();
  C.Branch = locate(R.Loc);
  for (const remarks::Argument &A : R.Args)
    if (A.Key == "To")
      C.Successors.emplace_back(locate(A.Loc), 0);
    else if (!C.Successors.empty())
      take(A, "Count", C.Successors.back().second);
}

void Reader::readBlockField(const remarks::Argument &A, BlockRecord &Block) {
  take(A, "Origin", Block.Origin);
  take(A, "Offset", Block.Offset);
  take(A, "Size", Block.Size);
  take(A, "Runs", Block.Runs);
  if (A.Key == "Line")
    take(A, A.Key, Block.Lines.emplace_back());
  else if (A.Key == "JumpTo")
    take(A, A.Key, Block.Jumps.emplace_back().To);
  else if (!Block.Jumps.empty())
    take(A, "Taken", Block.Jumps.back().Taken);
}

/// The figures come first, then the old blocks, then the new ones. Each list
/// starts with the entry, block 0.
void Reader::readLayouts(const Remark &R) {
  FunctionRecord &F = Functions[R.FunctionName];
  F.Location = locate(R.Loc);
  LayoutRecord *Layout = nullptr;
  for (const remarks::Argument &A : R.Args) {
    if (A.Key == "Block") {
      Layout = !Layout ? &F.Old : A.Val == "0" ? &F.New : Layout;
      take(A, A.Key, Layout->Blocks.emplace_back().Id);
    } else if (Layout) {
      readBlockField(A, Layout->Blocks.back());
    } else if (A.Key == "Reason") {
      F.WhyKept = A.Val;
    } else {
      take(A, "OldScore", F.Old.Score);
      take(A, "NewScore", F.New.Score);
      take(A, "OldJumps", F.Old.Jumps);
      take(A, "NewJumps", F.New.Jumps);
      take(A, "OldBytes", F.Old.Bytes);
      take(A, "NewBytes", F.New.Bytes);
      take(A, "Gap", F.GapPercent);
    }
  }
}

void Reader::read(const Remark &R) {
  if (R.PassName != "layline")
    return;
  if (R.RemarkName == "Prediction")
    readGuess(R);
  else if (R.RemarkName == "Counts")
    readCounts(R);
  else if (R.RemarkName == "Reordered" || R.RemarkName == "Copied" ||
           R.RemarkName == "LeftAlone")
    readLayouts(R);
}

Expected<Record> Reader::finish() {
  if (!Problem.empty())
    return createStringError("in a remark, " + Problem);
  Record Result{{}, std::move(Counts)};
  for (auto &[Symbol, F] : Functions) {
    F.Symbol = Symbol;
    F.Name = demangle(Symbol);
    // The function has remarks on its branches, but none from placement.
    if (!F.wasMeasured() && !F.WhyKept)
      F.WhyKept = "there was no order to choose";
    Result.Functions.push_back(std::move(F));
  }
  return Result;
}

Expected<Record> layline::readRemarks(StringRef Buffer, StringRef Directory) {
  if (Buffer.empty())
    return Record();
  auto Parser = remarks::createRemarkParser(remarks::Format::Auto, Buffer);
  if (!Parser)
    return Parser.takeError();
  Reader Read(Directory);
  while (true) {
    Expected<std::unique_ptr<Remark>> Next = (*Parser)->next();
    if (!Next) {
      if (Error E = handleErrors(Next.takeError(),
                                 [](const remarks::EndOfFileError &) {}))
        return E;
      return Read.finish();
    }
    Read.read(**Next);
  }
}
