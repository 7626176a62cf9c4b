//===- Report.cpp - layline report ----------------------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Invocation.h"
#include "layline/Report/Writers.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;
using namespace layline;

static Error runReport(Invocation &Call);

static Command Self("report", "Show how functions were laid out, and why", R"(
  layline report parser.c -- -O2 -Iinclude
  layline report src/*.cpp -o report.html -- -O3 --target=sparc64-linux-gnu
  layline report -p build --format=json
  layline report parser.c --profile parser.profdata
)",
                    Product::Document, runReport);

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
  return StringSwitch<Format>(sys::path::extension(Self.Output).lower())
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

/// Adds the counts of the profile to \p R. That takes a second compile, since a
/// function with a profile gets no guesses.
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

static Expected<Report> compileAll(const Invocation &Call) {
  const Compiler &C = Call.compiler();
  ArrayRef<Unit> Units = Call.units();
  std::vector<Record> Records(Units.size());
  if (Error E = forEachUnit(Units, Call.jobs(), [&](size_t I) -> Error {
        if (Error E = recordOf(C, Units[I], {}).moveInto(Records[I]))
          return E;
        return Profile.empty() ? Error::success()
                               : addCounts(C, Units[I], Records[I]);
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

static void write(const Report &R, Invocation &Call, raw_ostream &OS) {
  if (outputFormat() == Format::Text)
    return writeSummary(R, OS);
  if (outputFormat() == Format::JSON)
    return writeJSON(R, OS);
  std::vector<std::unique_ptr<MemoryBuffer>> Sources;
  auto ReadSource = [&](StringRef Path) {
    Call.addInput(Path);
    // A #line can name anything, even a pipe.
    if (sys::fs::is_regular_file(Path))
      if (auto Source = MemoryBuffer::getFile(Path))
        return Sources.emplace_back(std::move(*Source))->getBuffer();
    return StringRef();
  };
  writeHTML(R, ReadSource, OS);
}

static Error runReport(Invocation &Call) {
  if (!Profile.empty()) {
    if (auto EC = sys::fs::access(Profile, sys::fs::AccessMode::Exist))
      return createFileError(Profile, EC);
    // Given a directory, clang reads default.profdata in it.
    Call.addInput(Profile +
                  (sys::fs::is_directory(Profile) ? "/default.profdata" : ""));
  }
  if (Error E = Call.prepare())
    return E;
  Expected<Report> R = compileAll(Call);
  if (!R)
    return R.takeError();
  std::string Contents;
  raw_string_ostream OS(Contents);
  write(*R, Call, OS);
  if (Error E = Call.write(Contents))
    return E;

  if (R->Functions.empty())
    WithColor::note(errs(), "layline")
        << "no function had branches to lay out; -O0 turns Layline off\n";
  if (!Call.writesToStandardOutput() && outputFormat() != Format::Text)
    writeSummary(*R, outs());
  return Error::success();
}
