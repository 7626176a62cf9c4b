//===- Reader.cpp - From remarks to a record ------------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Report/Record.h"
#include "layline/Support/Eligibility.h"
#include "layline/Support/Names.h"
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
  void readLayout(const Remark &R);
  void readDecision(const Remark &R);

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
  uint64_t Budget = 0;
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
  return {std::string(Path), L->SourceLine,
          L->SourceColumn < FirstMadeUpColumn ? L->SourceColumn : 0};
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

void Reader::readLayout(const Remark &R) {
  FunctionRecord &F = Functions[R.FunctionName];
  F.Location = locate(R.Loc);
  for (const remarks::Argument &A : R.Args)
    if (A.Key == "Reason")
      F.WhyKept = A.Val;
    else if (A.Key == "Gap")
      take(A, A.Key, F.GapPercent.emplace());
}

void Reader::readDecision(const Remark &R) {
  Decision &D = Functions[R.FunctionName].Decisions.emplace_back();
  D.At = locate(R.Loc);
  D.Kind = R.RemarkName;
  for (const remarks::Argument &A : R.Args) {
    take(A, "Cost", D.Cost);
    D.Text += is_contained({"Callee", "Caller", "Location"}, A.Key)
                  ? plainName(A.Val)
                  : A.Val.str();
  }
}

void Reader::read(const Remark &R) {
  if (R.PassName != RemarkPassName)
    return;
  if (R.RemarkName == "Prediction")
    readGuess(R);
  else if (is_contained({"Reordered", "Copied", "LeftAlone"}, R.RemarkName))
    readLayout(R);
  else if (R.RemarkType == remarks::Type::Passed)
    readDecision(R);
  else if (R.RemarkName == "Budget")
    for (const remarks::Argument &A : R.Args)
      take(A, "Budget", Budget);
}

Expected<Record> Reader::finish() {
  if (!Problem.empty())
    return createStringError("in a remark, " + Problem);
  Record Result{{}, Budget};
  for (auto &[Symbol, F] : Functions) {
    F.Symbol = Symbol;
    F.Name = demangle(Symbol);
    // The function has remarks on its branches, but none from placement.
    if (!F.GapPercent && !F.WhyKept)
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
