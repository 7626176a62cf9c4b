//===- Inputs.cpp - The files that a command is given ---------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Inputs.h"
#include "clang/Driver/Types.h"
#include "clang/Tooling/JSONCompilationDatabase.h"
#include "clang/Tooling/Tooling.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/TargetSelect.h"

using namespace llvm;
using namespace layline;
namespace tooling = clang::tooling;
namespace types = clang::driver::types;

/// Replaces the compiler, and any launchers before it, by the flags that its
/// name implies: sparc64-linux-gnu-g++ gives a --target and a --driver-mode.
static void replaceCompiler(tooling::CompileCommand &Entry) {
  std::vector<std::string> &Words = Entry.CommandLine;
  auto Rest = find_if(drop_begin(Words), [&](StringRef Word) {
    return Word.starts_with("-") || Word.starts_with("@") ||
           sys::path::filename(Word) == sys::path::filename(Entry.Filename);
  });
  Words.erase(Words.begin(), std::prev(Rest));
  tooling::addTargetAndModeForProgramName(Words, std::string(Words.front()));
  Words.erase(Words.begin());
}

static types::ID typeOf(const Unit &U) {
  return U.Language == "none"
             ? types::lookupTypeForExtension(
                   sys::path::extension(U.File).substr(1))
             : types::lookupTypeForTypeSpecifier(U.Language.c_str());
}

/// A precompiled header suits only the compiler and the flags that made it, so
/// \p U gets the header itself. \p Headers are the entries that precompile one.
static void includePlainHeaders(Unit &U, ArrayRef<Unit> Headers) {
  auto SourceOf = [&](StringRef Name) {
    const Unit *Found = nullptr;
    for (const Unit &Header : Headers)
      if (is_contained({sys::path::filename(Header.Output),
                        sys::path::stem(Header.Output)},
                       sys::path::filename(Name)) &&
          (!Found || sys::path::parent_path(Header.Output) ==
                         sys::path::parent_path(U.Output)))
        Found = &Header;
    return Found ? Found->File : "";
  };
  std::vector<std::string> Given = std::exchange(U.Arguments, {});
  for (ArrayRef<std::string> Rest = Given; !Rest.empty();) {
    StringRef Flag = Rest.consume_front();
    StringRef Value = Rest.empty() ? "" : StringRef(Rest.front());
    if (Flag == "-Xclang" && Value == "-include-pch") {
      // This is CMake's way, and it includes the header too.
      Rest = Rest.drop_front(std::min<size_t>(3, Rest.size()));
    } else if (Flag.starts_with("-X") || Flag == "-mllvm") {
      append_values(U.Arguments, Flag.str());
      if (!Flag.contains('=') && !Rest.empty())
        U.Arguments.push_back(Rest.consume_front());
    } else if (Flag == "-include" ||
               (Flag == "-include-pch" && !SourceOf(Value).empty())) {
      bool Exists =
          Flag == "-include" && sys::fs::exists(resolve(U.Directory, Value));
      std::string Header = Exists ? "" : SourceOf(Value);
      // The driver would look for a precompiled one beside it.
      append_values(U.Arguments, "-Xclang=-include",
                    "-Xclang=" + (Header.empty() ? Value.str() : Header));
      Rest = Rest.drop_front();
    } else {
      U.Arguments.push_back(Flag.str());
    }
  }
}

static Expected<std::vector<tooling::CompileCommand>>
readEntries(StringRef Path, InputFiles &Inputs) {
  auto Buffer = Inputs.getBufferForFile(Path);
  if (!Buffer)
    return errorCodeToError(Buffer.getError());
  StringRef Text = (*Buffer)->getBuffer();
  Text.consume_front("\xEF\xBB\xBF");
  // Clang reads it as YAML, and takes a file that was cut short for a whole
  // one.
  if (Error E = json::parse(json::fixUTF8(Text)).takeError())
    return E;
  std::string Problem;
  auto Database = tooling::JSONCompilationDatabase::loadFromBuffer(
      Text, Problem, tooling::JSONCommandLineSyntax::Gnu);
  if (!Database)
    return createStringError(Problem);
  return Database->getAllCompileCommands();
}

static Expected<std::vector<Unit>> readDatabase(StringRef Given,
                                                InputFiles &Inputs) {
  SmallString<128> Path(Given);
  if (sys::fs::is_directory(Path))
    sys::path::append(Path, "compile_commands.json");
  auto Entries = readEntries(Path, Inputs);
  if (!Entries)
    return createFileError(Path, Entries.takeError());
  if (std::error_code EC = sys::fs::make_absolute(Path))
    return createFileError(Path, EC);

  // A compiler's name counts for its target only if LLVM has that.
  InitializeAllTargetInfos();
  std::vector<Unit> Units, Headers;
  for (tooling::CompileCommand &Entry : *Entries) {
    std::string Directory =
        resolve(sys::path::parent_path(Path), Entry.Directory);
    Unit U = {resolve(Directory, Entry.Filename), Directory};
    Inputs.add(U.File);
    // Bear also records what a driver starts.
    if (Entry.CommandLine.empty() || is_contained(Entry.CommandLine, "-cc1"))
      continue;
    replaceCompiler(Entry);
    if (Error E = addArguments(U, Entry.CommandLine, Inputs))
      return E;
    if (types::ID Type = typeOf(U); types::isDerivedFromC(Type))
      (types::onlyPrecompileType(Type) ? Headers : Units).push_back(U);
  }
  for (Unit &U : Units)
    includePlainHeaders(U, Headers);
  if (Units.empty())
    return createFileError(Path, createStringError("it has no C or C++ file"));
  return Units;
}

static Error selectFiles(std::vector<Unit> &Units,
                         ArrayRef<std::string> Files) {
  std::vector<Unit> All = std::exchange(Units, {});
  for (const std::string &File : Files) {
    size_t Before = Units.size();
    copy_if(All, std::back_inserter(Units),
            [&](const Unit &U) { return sys::fs::equivalent(U.File, File); });
    if (Units.size() == Before)
      return createFileError(
          File, createStringError("the compilation database has no entry"));
  }
  return Error::success();
}

Expected<std::vector<Unit>> layline::findUnits(ArrayRef<std::string> Files,
                                               StringRef Database,
                                               ArrayRef<std::string> Flags,
                                               InputFiles &Inputs) {
  for (const std::string &File : Files) {
    if (std::error_code EC = sys::fs::access(File, sys::fs::AccessMode::Exist))
      return createFileError(File, EC);
    Inputs.add(File);
  }

  std::vector<Unit> Units;
  if (Database.empty()) {
    if (Files.empty())
      return createStringError("no input: name source files or a "
                               "compile_commands.json, or see --help");
    for (const std::string &File : Files)
      Units.push_back({File});
  } else {
    if (Error E = readDatabase(Database, Inputs).moveInto(Units))
      return E;
    if (!Files.empty())
      if (Error E = selectFiles(Units, Files))
        return E;
  }

  for (Unit &U : Units) {
    Unit Added = {U.File, U.Directory};
    if (Error E = addArguments(Added, Flags, Inputs))
      return E;
    append_range(U.Arguments, Added.Arguments);
    if (Database.empty())
      U.Language = Added.Language;
  }
  return Units;
}
