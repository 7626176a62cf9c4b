//===- InputFiles.cpp - Every file that a command reads -------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "InputFiles.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Object/Archive.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using namespace llvm;
using namespace layline;

void InputFiles::add(const Twine &Path, StringRef Directory) {
  SmallString<128> Whole;
  Path.toVector(Whole);
  if (!Directory.empty())
    sys::path::make_absolute(Directory, Whole);
  std::unique_lock Lock(Mutex);
  bool IsNew = Paths.emplace(Whole.str()).second;
  Lock.unlock();
  if (IsNew && Whole.ends_with(".a"))
    addMembers(Whole);
}

/// The members of a thin archive are files, which GNU ld does not list.
void InputFiles::addMembers(StringRef Path) {
  auto Buffer = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                      /*RequiresNullTerminator=*/false);
  if (!Buffer)
    return;
  auto Archive = expectedToOptional(object::Archive::create(**Buffer));
  if (!Archive || !(*Archive)->isThin())
    return;
  Error Malformed = Error::success();
  for (const object::Archive::Child &Member : (*Archive)->children(Malformed))
    if (auto Name = expectedToOptional(Member.getFullName()))
      add(*Name);
  consumeError(std::move(Malformed));
}

ErrorOr<std::unique_ptr<vfs::File>>
InputFiles::openFileForRead(const Twine &Path) {
  add(Path);
  return ProxyFileSystem::openFileForRead(Path);
}

void InputFiles::addResponseFiles(ArrayRef<std::string> Arguments) {
  auto Expanded = map_to_vector(
      Arguments, [](const std::string &Argument) { return Argument.c_str(); });
  BumpPtrAllocator Memory;
  // Errors are ignored here and below: the tool that needs a file reports them.
  consumeError(cl::ExpansionContext(Memory, cl::TokenizeGNUCommandLine, this)
                   .expandResponseFiles(Expanded));
}

/// Returns true if \p Value of \p Flag may name a file to read. Counting every
/// value would refuse `-o fast -- -ffp-contract=fast` once `fast` exists.
static bool mayNameInput(StringRef Flag, StringRef Value) {
  static const Regex TakesName(
      "^--?(D|MT|h|o|soname|main-file-name|dependency-file)(=|$)");
  static const Regex TakesFile(
      "(file|list|load|overlay|path|pch|plugin|script|sequences|use)$");
  return !TakesName.match(Flag) &&
         (TakesFile.match(Flag) || Value.find_first_of("./") != Value.npos);
}

void InputFiles::addFromArguments(ArrayRef<const char *> Arguments,
                                  StringRef Directory) {
  auto Consider = [&](StringRef Flag, StringRef Value) {
    if (mayNameInput(Flag, Value))
      add(Value, Directory);
  };
  StringRef Previous;
  for (StringRef Word : Arguments) {
    if (Word == "-mllvm")
      continue;
    if (!Word.starts_with("-"))
      Consider(Previous, Word);
    else
      // One flag can wrap another, as -plugin-opt= does.
      for (auto [I, C] : enumerate(Word))
        if (C == '=')
          Consider(Word.take_front(I), Word.drop_front(I + 1));
    Previous = Word;
  }
}

/// Adds each file that a linker could take for an -l.
void InputFiles::addLibraries(ArrayRef<const char *> Arguments) {
  auto ValuesOf = [&](StringRef Flag) {
    SmallVector<StringRef> Values;
    for (size_t I = 0; I < Arguments.size(); ++I)
      if (StringRef Word = Arguments[I]; Word.consume_front(Flag))
        Values.push_back(
            Word.empty() && I + 1 < Arguments.size() ? Arguments[I + 1] : Word);
    return Values;
  };
  SmallVector<StringRef> Names = ValuesOf("-l");
  for (StringRef Directory : ValuesOf("-L"))
    for (StringRef Name : Names) {
      if (Name.consume_front(":")) {
        add(Directory + "/" + Name);
        continue;
      }
      add(Directory + "/lib" + Name + ".a");
      add(Directory + "/lib" + Name + ".so");
    }
}

void InputFiles::addFromJobs(StringRef Listing, StringRef Directory) {
  BumpPtrAllocator Memory;
  StringSaver Saver(Memory);
  for (StringRef Line : split(Listing, '\n')) {
    SmallVector<const char *, 128> Words;
    if (Line.consume_front("Configuration file: ")) {
      // Its flags are in the jobs. Reading it adds the files that it includes.
      consumeError(cl::ExpansionContext(Memory, cl::tokenizeConfigFile, this)
                       .readConfigFile(Line, Words));
    } else if (Line.starts_with(" \"")) {
      cl::TokenizeGNUCommandLine(Line, Saver, Words);
      consumeError(
          cl::ExpansionContext(Memory, cl::TokenizeGNUCommandLine, this)
              .setCurrentDir(Directory)
              .expandResponseFiles(Words));
      addFromArguments(Words, Directory);
      addLibraries(Words);
    }
  }
}

static std::string unescapeForMake(StringRef Name) {
  std::string Plain;
  for (; !Name.empty(); Name = Name.drop_front()) {
    if (is_contained({"\\ ", "\\#", "$$"}, Name.take_front(2)))
      Name = Name.drop_front();
    Plain += Name.front();
  }
  return Plain;
}

void InputFiles::addFromRules(StringRef Path, StringRef Directory) {
  auto Rules = MemoryBuffer::getFile(Path);
  if (!Rules)
    return;
  // GNU ld does not escape spaces, so a list of prerequisites is ambiguous.
  // Read the empty rule, "name:", that each file also has.
  for (StringRef Line : split((*Rules)->getBuffer(), '\n'))
    if (Line.consume_back(":")) {
      add(Line, Directory);
      add(unescapeForMake(Line), Directory);
    }
}

Error InputFiles::checkOutput(StringRef Output) const {
  std::lock_guard Lock(Mutex);
  auto Same = find_if(
      Paths, [&](StringRef Path) { return sys::fs::equivalent(Path, Output); });
  if (Same == Paths.end())
    return Error::success();
  std::string Message = ("the output '" + Output + "' is an input").str();
  if (sys::path::filename(*Same) != sys::path::filename(Output))
    Message += ": '" + *Same + "'";
  return createStringError(Message);
}
