//===- Report.cpp - layline report ----------------------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Advisor.h"
#include "Subprocess.h"
#include "layline/Estimate/Branches/Prediction.h"
#include "layline/Tuning/Cost/Comparison.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;
using namespace layline;

static Error runReport(Invocation &Call);

static Command Self("report", "Show how functions were laid out, and why", R"(
  layline report parser.c -- -O2 -Iinclude
  layline report src/*.cpp -o report.html -- -O3 --target=sparc64-linux-gnu
  layline report -p build --format=json
  layline report parser.c --profile parser.profdata --patch hints.patch
)",
                    Product::Document, runReport);

namespace {
enum class Format { Text, JSON, HTML };
} // namespace

static cl::opt<Format> ChosenFormat(
    "format", cl::value_desc("text|json|html"),
    cl::desc("The format (default: by the extension of -o)"),
    cl::values(clEnumValN(Format::Text, "text", "A short summary"),
               clEnumValN(Format::JSON, "json", "Every function and branch"),
               clEnumValN(Format::HTML, "html", "A page with drawings")),
    cl::sub(Self), cl::cat(toolCategory()));

static ProfileOption ProfilePath(Self);

static cl::opt<std::string>
    PatchPath("patch", cl::value_desc("file"),
              cl::desc("Write the hints for the wrong guesses, for git apply"),
              cl::sub(Self), cl::cat(toolCategory()));

static Format outputFormat() {
  if (ChosenFormat.getNumOccurrences())
    return ChosenFormat;
  return StringSwitch<Format>(sys::path::extension(Self.Output).lower())
      .Cases({".html", ".htm"}, Format::HTML)
      .Case(".json", Format::JSON)
      .Default(Format::Text);
}

static Expected<Report> makeReport(Invocation &Call, SourceFiles &Files) {
  std::string Path = ProfilePath;
  // As for clang's -fprofile-use.
  if (sys::fs::is_directory(Path))
    Path += "/default.profdata";
  auto P = Program::load(Call, Path);
  if (!P)
    return P.takeError();
  std::vector<std::string> Ours;
  addOption(Ours, "-layline-record=blocks");
  std::vector<std::string> Stock = Ours;
  addStockOptions(Stock);
  std::vector<Program::Build> Builds =
      (*P)->cost({Ours, Stock}, /*Seconds=*/0, /*WithRemarks=*/true);
  for (const Program::Build &Each : Builds)
    if (!Each.Problem.empty())
      return createStringError(Each.Problem);

  Report R = compareBuilds(Builds[1].Cost, Builds[0].Cost,
                           std::move(Builds[0].Remarks), !Path.empty());
  R.Failed = Call.failedFiles();
  if (Path.empty())
    return R;
  std::vector<WrongGuess> &Wrong = R.WrongGuesses.emplace();
  if (Error E = findWrongGuesses(Call, **P, Files).moveInto(Wrong))
    return E;
  for (const WrongGuess &W : Wrong)
    R.Reasons.try_emplace(W.Reason, meaningOf(W.Reason));
  return R;
}

static void write(const Report &R, Invocation &Call, SourceFiles &Files,
                  raw_ostream &OS) {
  if (outputFormat() == Format::Text)
    return writeSummary(R, OS);
  if (outputFormat() == Format::JSON)
    return writeJSON(R, OS);
  auto ReadSource = [&](StringRef Path) {
    Call.addInput(Path);
    return Files.text(Path);
  };
  writeHTML(R, ReadSource, OS);
}

static Error deliverPatch(ArrayRef<WrongGuess> Wrong, SourceFiles &Files,
                          OutputFile &Patch) {
  std::string Contents;
  raw_string_ostream OS(Contents);
  std::string Root = writePatch(Wrong, Files, OS);
  if (Error E = Patch.write(Contents))
    return E;
  size_t Hints =
      count_if(Wrong, [](const WrongGuess &W) { return W.Fix && W.Fix->Edit; });
  raw_ostream &Note = WithColor::note(errs(), "layline")
                      << "the patch has " << Hints << " hint(s)";
  if (Hints)
    Note << "; apply it with: git -C " << quoteForShell(Root) << " apply "
         << quoteForShell(realPath(PatchPath));
  Note << "\n";
  return Error::success();
}

static Error runReport(Invocation &Call) {
  OutputFile Patch;
  if (PatchPath.getNumOccurrences()) {
    if (ProfilePath.empty())
      return createStringError("--patch needs --profile");
    Call.addOutput(Patch, PatchPath);
  }
  // A profile is of one program.
  if (ProfilePath.empty())
    Call.allowSeveralPrograms();
  Call.addInput(ProfilePath);
  Call.addInput(ProfilePath + "/default.profdata");
  if (Error E = Call.prepare())
    return E;
  SourceFiles Files;
  Expected<Report> R = makeReport(Call, Files);
  if (!R)
    return R.takeError();
  std::string Contents;
  raw_string_ostream OS(Contents);
  write(*R, Call, Files, OS);
  if (Error E = Call.write(Contents))
    return E;

  if (R->Functions.empty())
    WithColor::note(errs(), "layline")
        << "no function had branches to lay out; -O0 turns Layline off\n";
  if (!Call.writesToStandardOutput() && outputFormat() != Format::Text &&
      !Patch.isStandardOutput())
    writeSummary(*R, outs());
  const auto &Guesses = R->WrongGuesses;
  if (PatchPath.getNumOccurrences() && Guesses)
    return deliverPatch(*Guesses, Files, Patch);
  return Error::success();
}
