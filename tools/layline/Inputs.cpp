//===- Inputs.cpp - What to compile, and with which flags -----------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Inputs.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/StringSaver.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;
using namespace layline;

/// Returns how many of the leading \p Arguments make up a flag that has to go:
/// one that writes a file, stops before code generation, hides where the source
/// is, or loads the plugin a second time.
static size_t unwantedLength(ArrayRef<const char *> Arguments) {
  static const Regex WithValue("^(-o|--output|-M[FTQJ]|-dumpdir|"
                               "--?serialize-diagnostics|-dependency-file)$");
  static const Regex Alone(
      "^(-[cSE]|-emit-llvm|-fsyntax-only|-M(M?D?|[GPV]|[FTQJ].+)|-Wp,-M.*|"
      "--(write-)?(user-)?dependencies|--output=.*|-o[^b].*|"
      "--?save-(temps|stats).*|-f(time-trace|proc-stat-report|module-output|"
      "(debug|file)-prefix-map=|(save-)?optimization-record).*|"
      "-f(pass-)?plugin=(.*/)?" LAYLINE_PLUGIN_NAME ")$");
  // Linker inputs are relative to our directory, and not to the unit's.
  static const Regex ForLinker("^[^-].*\\.(a|o|so(\\.[0-9]+)*)$");
  static const Regex OurConfig("(^|[/=])layline(-lto)?\\.cfg$");
  StringRef Flag = Arguments.front();
  StringRef Next = Arguments.size() > 1 ? Arguments[1] : "";
  // CMake passes `-Xclang -include-pch -Xclang FILE`. Another compiler may have
  // built FILE, and CMake includes the header itself too, so drop it.
  if (Flag == "-Xclang" && Next == "-include-pch")
    return 4;
  if (WithValue.match(Flag) || (Flag == "--config" && OurConfig.match(Next)))
    return 2;
  return Alone.match(Flag) || ForLinker.match(Flag) ||
         (Flag.starts_with("--config=") && OurConfig.match(Flag));
}

/// Adds \p Given to the unit's arguments, but for the unwanted ones.
static Error addArguments(Unit &U, ArrayRef<std::string> Given,
                          InputFiles &Inputs) {
  SmallVector<const char *, 64> Expanded;
  for (const std::string &Argument : Given)
    Expanded.push_back(Argument.c_str());
  BumpPtrAllocator Memory;
  if (Error E =
          cl::ExpansionContext(Memory, cl::TokenizeGNUCommandLine, &Inputs)
              .setCurrentDir(U.Directory)
              .expandResponseFiles(Expanded))
    return E;

  for (ArrayRef<const char *> Rest = Expanded; !Rest.empty();) {
    size_t Length = unwantedLength(Rest);
    if (!Length) {
      // These pass the next argument on, however it looks.
      StringRef Flag = Rest.front();
      Length = Flag == "-mllvm" || Flag.starts_with("-X") ? 2 : 1;
      append_range(U.Arguments, Rest.take_front(Length));
    }
    Rest = Rest.drop_front(std::min(Length, Rest.size()));
  }
  return Error::success();
}

/// Replaces the compiler at the start of \p Command by the flags that its name
/// implies: sparc64-linux-gnu-g++ gives a --target and a --driver-mode.
static void replaceCompiler(std::vector<std::string> &Command) {
  auto Name = [&] { return sys::path::filename(Command.front()); };
  while (Command.size() > 1 &&
         is_contained<StringRef>({"ccache", "sccache", "distcc"}, Name()))
    Command.erase(Command.begin());
  std::string Compiler = Name().str();
  Command.front() = StringRef(Compiler).contains("++") ? "--driver-mode=g++"
                                                       : "--driver-mode=gcc";
  static const Regex Cross("^(.+)-(gcc|g\\+\\+|cc|c\\+\\+|clang)");
  SmallVector<StringRef, 3> Parts;
  if (Cross.match(Compiler, &Parts) &&
      Triple(Parts[1]).getArch() != Triple::UnknownArch)
    Command.insert(Command.begin(), ("--target=" + Parts[1]).str());
}

namespace {
struct DatabaseEntry {
  std::string Directory, File;
  std::vector<std::string> Command;
};

bool fromJSON(const json::Value &Value, DatabaseEntry &Entry, json::Path Path) {
  json::ObjectMapper Object(Value, Path);
  std::string Text;
  if (!Object || !Object.map("directory", Entry.Directory) ||
      !Object.map("file", Entry.File) ||
      !Object.mapOptional("arguments", Entry.Command) ||
      !Object.mapOptional("command", Text))
    return false;
  if (Entry.Command.empty()) {
    BumpPtrAllocator Memory;
    StringSaver Saver(Memory);
    SmallVector<const char *, 64> Words;
    cl::TokenizeGNUCommandLine(Text, Saver, Words);
    Entry.Command.assign(Words.begin(), Words.end());
  }
  if (Entry.Command.empty())
    Path.report("expected a command or arguments");
  return !Entry.Command.empty();
}
} // namespace

std::string layline::resolve(StringRef Directory, StringRef File) {
  SmallString<128> Path(File);
  if (!Directory.empty())
    sys::path::make_absolute(Directory, Path);
  return std::string(Path);
}

static Expected<std::vector<Unit>> readDatabase(StringRef Given,
                                                InputFiles &Inputs) {
  SmallString<128> Path(Given);
  if (sys::fs::is_directory(Path))
    sys::path::append(Path, "compile_commands.json");
  auto Buffer = Inputs.getBufferForFile(Path);
  if (!Buffer)
    return createFileError(Path, Buffer.getError());
  auto Entries =
      json::parse<std::vector<DatabaseEntry>>((*Buffer)->getBuffer(), "entry");
  if (!Entries)
    return createFileError(Path, Entries.takeError());
  if (std::error_code EC = sys::fs::make_absolute(Path))
    return createFileError(Path, EC);

  static const Regex CFamily("\\.(c|cc|cp|cpp|cxx|c\\+\\+|i|ii|m|mm)$",
                             Regex::IgnoreCase);
  std::vector<Unit> Units;
  for (DatabaseEntry &Entry : *Entries) {
    std::string Directory =
        resolve(sys::path::parent_path(Path), Entry.Directory);
    Inputs.add(Entry.File, Directory);
    if (!CFamily.match(Entry.File))
      continue;
    Unit &U = Units.emplace_back();
    U.Directory = Directory;
    U.File = resolve(U.Directory, Entry.File);
    replaceCompiler(Entry.Command);
    if (Error E = addArguments(U, Entry.Command, Inputs))
      return E;
  }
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
  if (Database.empty() && !Files.empty() &&
      sys::path::extension(Files.front()) == ".json")
    Database = Files.consume_front();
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
      Units.push_back({File, "", {File}});
  } else {
    if (Error E = readDatabase(Database, Inputs).moveInto(Units))
      return E;
    if (!Files.empty())
      if (Error E = selectFiles(Units, Files))
        return E;
  }

  for (Unit &U : Units) {
    // A -x acts on the files that follow it. So end the effect of a database
    // entry's, and without a database put the flags before the file.
    if (!Database.empty())
      append_values(U.Arguments, "-x", "none");
    size_t Own = U.Arguments.size();
    if (Error E = addArguments(U, Flags, Inputs))
      return E;
    if (Database.empty())
      std::rotate(U.Arguments.begin(), U.Arguments.begin() + Own,
                  U.Arguments.end());
  }
  return Units;
}

Unit layline::withBitcode(Unit U, StringRef Path) {
  erase_if(U.Arguments, [&](const std::string &Argument) {
    return sys::fs::equivalent(resolve(U.Directory, Argument), U.File);
  });
  append_values(U.Arguments, "-x", "ir", Path.str());
  return U;
}

StringRef layline::lastFlag(const Unit &U, StringRef Prefix) {
  for (StringRef Flag : reverse(U.Arguments)) {
    Flag.consume_front("-Xclang=");
    if (Flag.starts_with(Prefix))
      return Flag;
  }
  return "";
}

bool layline::isCxx(const Unit &U) {
  static const Regex Extension("\\.(cc|cp|cpp|CPP|cxx|c\\+\\+|C|ii|mm)$");
  return Extension.match(U.File) || any_of(U.Arguments, [](StringRef Argument) {
           return is_contained({"--driver-mode=g++", "c++", "-xc++"}, Argument);
         });
}
