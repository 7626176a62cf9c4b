//===- Report.cpp - layline report ----------------------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Command.h"
#include "Compiler.h"
#include "layline/Report/Reader.h"
#include "layline/Report/Writers.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;
using namespace layline;

static Error runReport(ArrayRef<std::string> ClangFlags);

static Command Self("report", "Show how functions were laid out, and why", R"(
  layline report parser.c -- -O2 -Iinclude
  layline report src/*.cpp -o report.html -- -O3 --target=sparc64-linux-gnu
  layline report -p build --format=json
  layline report parser.c --profile parser.profdata
)",
                    Command::Product::Document, runReport);

namespace {
enum class Format { Text, JSON, HTML };
} // namespace

static cl::opt<Format> ChosenFormat(
    "format", cl::desc("The format (default: by the extension of -o)"),
    cl::values(clEnumValN(Format::Text, "text", "A short summary"),
               clEnumValN(Format::JSON, "json", "Every function and branch"),
               clEnumValN(Format::HTML, "html", "A page with drawings")),
    cl::sub(Self), cl::cat(toolCategory()));

static cl::opt<std::string>
    Profile("profile", cl::value_desc("file.profdata"),
            cl::desc("List the guesses that this profile contradicts"),
            cl::sub(Self), cl::cat(toolCategory()));

static Format outputFormat() {
  if (ChosenFormat.getNumOccurrences())
    return ChosenFormat;
  return StringSwitch<Format>(sys::path::extension(Self.Output))
      .Cases({".html", ".htm"}, Format::HTML)
      .Case(".json", Format::JSON)
      .Default(Format::Text);
}

static Expected<Record> recordOf(const Compiler &C, const Unit &U,
                                 SmallVector<StringRef, 8> Flags) {
  append_values(Flags, "-Xclang", "-mllvm", "-Xclang",
                "-layline-record-detail");
  auto Remarks = C.remarksFor(U, Flags);
  if (!Remarks)
    return Remarks.takeError();
  return readRemarks((*Remarks)->getBuffer(), U.Directory);
}

/// The counts take a compile of their own: with a profile, nothing is guessed.
static Error addCounts(const Compiler &C, const Unit &U, Record &R) {
  SmallString<128> Path(Profile);
  if (std::error_code EC = sys::fs::make_absolute(Path))
    return createFileError(Path, EC);
  std::string Flag = ("-fprofile-use=" + Path).str();
  // The two kinds of instrumentation each warn of a mismatch in their own way.
  Expected<Record> Counted = recordOf(
      C, U,
      {Flag, "-Werror=backend-plugin", "-Werror=profile-instr-out-of-date"});
  if (!Counted)
    return createStringError("the profile '" + Profile +
                             "' is stale or invalid; record it again with the "
                             "same source and flags\n" +
                             toString(Counted.takeError()));
  R.Counts = std::move(Counted->Counts);
  return Error::success();
}

static Expected<Report> compileAll(ArrayRef<Unit> Units) {
  Expected<Compiler> C = Compiler::find(Self.Clang);
  if (!C)
    return C.takeError();
  std::vector<Record> Records(Units.size());
  if (Error E = forEachUnit(Units, Self.Jobs, [&](size_t I) -> Error {
        if (Error E = recordOf(*C, Units[I], {}).moveInto(Records[I]))
          return E;
        return Profile.empty() ? Error::success()
                               : addCounts(*C, Units[I], Records[I]);
      }))
    return E;

  Record All;
  for (Record &R : Records) {
    move(R.Functions, std::back_inserter(All.Functions));
    if (!Profile.empty())
      move(R.Counts, std::back_inserter(All.Counts));
  }
  Report Result;
  if (!Profile.empty()) {
    if (All.Counts.empty())
      return createStringError("the profile '" + Profile +
                               "' has no counts for any branch here: it is "
                               "stale, or of another program");
    Result.WrongGuesses = findWrongGuesses(All);
  }
  rankFunctions(All.Functions);
  Result.Functions = std::move(All.Functions);
  return Result;
}

static void write(const Report &R, raw_ostream &OS) {
  if (outputFormat() == Format::Text)
    return writeSummary(R, OS);
  if (outputFormat() == Format::JSON)
    return writeJSON(R, OS);
  std::vector<std::unique_ptr<MemoryBuffer>> Sources;
  auto ReadSource = [&](StringRef Path) {
    // A #line can name anything, even a pipe.
    if (sys::fs::is_regular_file(Path))
      if (auto Source = MemoryBuffer::getFile(Path))
        return Sources.emplace_back(std::move(*Source))->getBuffer();
    return StringRef();
  };
  writeHTML(R, ReadSource, OS);
}

static Error runReport(ArrayRef<std::string> ClangFlags) {
  auto Units = findUnits(Self.Files, Self.Database, ClangFlags);
  if (!Units)
    return Units.takeError();
  if (!Profile.empty())
    if (auto EC = sys::fs::access(Profile, sys::fs::AccessMode::Exist))
      return createFileError(Profile, EC);
  if (Error E = checkOutput(Self.Output, *Units, Profile))
    return E;

  // The output is opened first, so that a bad path fails before the long work.
  // It takes its name only once it is complete.
  Report R;
  if (Error E = writeToOutput(Self.Output, [&](raw_ostream &OS) -> Error {
        if (Error E = compileAll(*Units).moveInto(R))
          return E;
        write(R, OS);
        return Error::success();
      }))
    return E;
  if (R.Functions.empty())
    WithColor::note(errs(), "layline")
        << "no function had branches to lay out; -O0 turns Layline off\n";
  if (Self.Output != "-" && outputFormat() != Format::Text)
    writeSummary(R, outs());
  return Error::success();
}
