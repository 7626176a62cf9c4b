//===- SavedRecipe.cpp - The files of tune --save -------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "SavedRecipe.h"
#include "Bitcode.h"
#include "layline/Report/Text.h"
#include "layline/Support/Measured.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace layline;

/// Starts both files, and shows that they may be replaced.
static constexpr StringLiteral Mark = "# Written by layline tune";

std::string layline::listText(const Recipe &How) {
  const std::pair<StringRef, StringRef> Headings[] = {
      {ListEntry::Heat,
       "# The functions below took the time. No other grows by inlining.\n"
       "fun:*=idle\n\n"
       "# Each has its share of the time, and its calls for each run of the "
       "program's\n# average instruction.\n"},
      {ListEntry::Branch,
       "# How often these tests held, or each case was taken. The key is a "
       "hash of the\n# test, so an entry outlasts edits around it.\n"},
      {ListEntry::Skip, "# Passes that made a function slower.\n"}};
  std::string Text;
  raw_string_ostream OS(Text);
  OS << Mark << ", which replaces it. An entry that no longer fits the\n"
     << "# source does nothing; layline tune --stale lists those.\n"
     << formatv("[{0}]\nversion:{1}\n", List::Section, List::Version);
  for (auto [Kind, Heading] : Headings)
    for (const ListEntry &Entry : How.Entries)
      if (Entry.Kind == Kind) {
        if (!Heading.empty())
          OS << "\n" << std::exchange(Heading, "");
        OS << Entry.str() << "\n";
      }
  return Text;
}

static Error checkReplaceable(StringRef Path) {
  if (!sys::fs::exists(Path))
    return Error::success();
  if (sys::fs::is_regular_file(Path))
    if (auto Old = MemoryBuffer::getFile(Path)) {
      StringRef Text = (*Old)->getBuffer();
      Text.consume_front("\xEF\xBB\xBF");
      if (Text.starts_with(Mark))
        return OutputFile().open(Path, Product::Document);
    }
  return createStringError("will not replace '" + Path +
                           "', which tune did not write");
}

Error SavedRecipe::open(StringRef NewDirectory, ArrayRef<Unit> Units) {
  if (NewDirectory.empty())
    return createStringError("--save needs the name of a folder");
  Directory = NewDirectory.size() > 1 ? NewDirectory.rtrim('/') : NewDirectory;
  // The folder is made only when there is something to put in it.
  StringRef Nearest = Directory;
  while (!Nearest.empty() && !sys::fs::exists(Nearest))
    Nearest = sys::path::parent_path(Nearest);
  if (Nearest.empty())
    Nearest = ".";
  if (std::error_code EC =
          sys::fs::is_directory(Nearest)
              ? sys::fs::access(Nearest, sys::fs::AccessMode::Write)
              : make_error_code(std::errc::not_a_directory))
    return createFileError(Nearest, EC);
  for (const std::string &Path : {configPath(), listPath()})
    if (Error E = checkReplaceable(Path))
      return E;
  bool UsesLTO = any_of(
      Units, [](const Unit &U) { return !lastFlag(U, "-flto").empty(); });
  return Compiler::findConfig(UsesLTO ? "layline-lto.cfg" : "layline.cfg")
      .moveInto(Base);
}

static std::string escapeForConfig(StringRef Word) {
  std::string Escaped;
  for (char C : Word) {
    if (isSpace(C) || StringRef("\\'\"").contains(C))
      Escaped += '\\';
    Escaped += C;
  }
  return Escaped;
}

Error SavedRecipe::write(const Recipe &How) const {
  std::string Entries = listText(How), Config;
  raw_string_ostream OS(Config);
  OS << Mark << ", which replaces it. Compile and link with:\n"
     << "#   clang-22 --config PATH/layline.cfg\n\n"
     << "# Where Layline is installed.\n@" << escapeForConfig(Base) << "\n\n"
     << "# A level on the command line outranks this one.\n"
     << How.Level << "\n";
  for (const std::string &Option : How.options())
    OS << "-Xclang -mllvm -Xclang " << Option << "\n";
  OS << "-Xclang -mllvm -Xclang -layline-list=<CFGDIR>/layline.list\n\n"
     << "# So that a build with -MD, and ccache, notice a new recipe.\n"
     << "-Xclang -fdepfile-entry=<CFGDIR>/layline.cfg\n"
     << "-Xclang -fdepfile-entry=<CFGDIR>/layline.list\n"
     << "# List: " << utohexstr(xxh3_64bits(Entries), /*LowerCase=*/true)
     << "\n";

  if (std::error_code EC = sys::fs::create_directories(
          Directory, /*IgnoreExisting=*/true, sys::fs::all_all))
    return createFileError(Directory, EC);
  auto Deferred = deferInterrupts();
  for (const auto &[Path, Contents] :
       {std::pair(listPath(), &Entries), std::pair(configPath(), &Config)}) {
    OutputFile File;
    if (Error E = File.open(Path, Product::Document))
      return E;
    if (Error E = File.write(*Contents))
      return E;
  }
  return Error::success();
}

Error layline::printStaleEntries(Invocation &Call, StringRef Given) {
  SmallString<128> Path(Given);
  if (sys::fs::is_directory(Path))
    sys::path::append(Path, "layline.list");
  Expected<List> Listed = List::read(Path);
  if (!Listed)
    return Listed.takeError();
  std::map<unsigned, const ListEntry *> Stale;
  for (const auto &Own : Listed->Entries)
    for (const ListEntry &Entry : Own.second)
      Stale[Entry.Line] = &Entry;
  size_t All = Stale.size();

  std::mutex Mutex;
  Bitcode Code;
  if (Error E = Code.emit(Call))
    return E;
  if (Error E = Code.edit(Call.jobs(), [&](size_t, Module &M) {
        applyEntries(*Listed, M, [&](const ListEntry &Entry) {
          std::lock_guard Lock(Mutex);
          Stale.erase(Entry.Line);
        });
        return Error::success();
      }))
    return E;
  for (auto [Line, Entry] : Stale)
    outs() << printable(formatv("{0}:{1}: {2}", Path, Line, Entry->str()).str())
           << "\n";
  outs() << formatv("{0} of {1} entries no longer fit the source.\n",
                    Stale.size(), All);
  return Error::success();
}
