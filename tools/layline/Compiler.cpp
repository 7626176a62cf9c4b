//===- Compiler.cpp - Run clang with the plugin ---------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Compiler.h"
#include "Scratch.h"
#include "Subprocess.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/ThreadPool.h"
#include <condition_variable>
#include <map>
#include <set>

using namespace llvm;
using namespace layline;

static std::string ownPath() {
  static char InThisProgram;
  return sys::fs::getMainExecutable("layline", &InThisProgram);
}

/// \p InBuild and \p Installed are where \p Name may be, from this program.
static Expected<std::string> findOwnFile(StringRef InBuild, StringRef Installed,
                                         StringRef Name) {
  SmallString<128> Path;
  for (StringRef Relative : {InBuild, Installed}) {
    Path = sys::path::parent_path(ownPath());
    sys::path::append(Path, Relative, Name);
    sys::path::remove_dots(Path, /*remove_dot_dot=*/true);
    if (sys::fs::exists(Path))
      return std::string(Path);
  }
  return createStringError("a part of Layline is missing: expected " + Path);
}

Expected<std::string> Compiler::findConfig(StringRef Name) {
  return findOwnFile("../share/layline", LAYLINE_CONFIG_DIR, Name);
}

static Expected<std::string> findClang(StringRef Requested) {
  std::string Major = std::to_string(LLVM_VERSION_MAJOR);
  std::vector<std::string> Names = {"clang-" + Major,
                                    LAYLINE_LLVM_BIN_DIR "/clang", "clang"};
  if (!Requested.empty())
    Names = {Requested.str()};
  for (const std::string &Name : Names) {
    ErrorOr<std::string> Path = sys::findProgramByName(Name);
    if (!Path || !sys::fs::can_execute(*Path))
      continue;
    // Another version may crash on loading the plugin.
    auto Version = expectedToOptional(runProgram({*Path, "-dumpversion"}));
    if (Version && StringRef(*Version).starts_with(Major + "."))
      return *Path;
  }
  if (!Requested.empty())
    return createStringError("'" + Requested + "' is not clang " + Major);
  return createStringError("cannot find clang " + Major +
                           "; install it, or name it with --clang");
}

Expected<Compiler> Compiler::find(StringRef Clang, InputFiles &Inputs) {
  Compiler C;
  if (Error E = findOwnFile("../lib", LAYLINE_PLUGIN_DIR, LAYLINE_PLUGIN_NAME)
                    .moveInto(C.Plugin))
    return E;
  if (Error E = findClang(Clang).moveInto(C.Clang))
    return E;
  for (const std::string &Path : {ownPath(), C.Plugin, C.Clang})
    Inputs.add(Path);
  return C;
}

Expected<std::string> Compiler::run(const Unit &U, ArrayRef<StringRef> Flags,
                                    StringRef Output, unsigned Seconds) const {
  std::string LoadFlag = pluginFlag();
  // The last -O wins, so this one is only a default.
  SmallVector<StringRef, 64> Command = {Clang, "-O2"};
  if (!U.Directory.empty())
    append_values(Command, "-working-directory", U.Directory);
  append_range(Command, U.Arguments);
  append_values(Command, "-c", "-o", Output, LoadFlag,
                // With LTO, no code would be generated.
                "-fno-lto", "-fno-whole-program-vtables",
                "-fno-virtual-function-elimination", "-fno-sanitize=cfi",
                // The flags may be another compiler's, and come with -Werror.
                "-Wno-everything", "-Qunused-arguments",
                "-fno-crash-diagnostics");
  append_range(Command, Flags);
  append_values(Command, "-x", U.Language, U.Input);

  Expected<std::string> Printed = runProgram(Command, Seconds);
  if (!Printed)
    return createStringError("cannot compile '" + U.File + "':\n" +
                             toString(Printed.takeError()));
  return Printed;
}

Error Compiler::compile(const Unit &U, ArrayRef<StringRef> Flags,
                        StringRef Output, unsigned Seconds) const {
  return run(U, Flags, Output, Seconds).takeError();
}

static Error notSource(const Unit &U) {
  return createStringError("clang generated no code for '" + U.File +
                           "'; is it C, C++ or LLVM IR?");
}

/// Without this flag, clang strips from each path in debug locations the prefix
/// that it shares with the working directory.
static constexpr StringLiteral WholePaths = "-fdebug-compilation-dir=.";

Expected<std::string> Compiler::driverPath() const {
  Expected<std::string> Printed = runProgram({Clang, "-print-prog-name=clang"});
  if (!Printed)
    return Printed;
  return realPath(StringRef(*Printed).rtrim());
}

Error Compiler::emitBitcode(const Unit &U, StringRef Output) const {
  SmallVector<StringRef, 8> Flags = {
      "-emit-llvm", "-Xclang=-disable-llvm-passes",
      "-Xclang=-emit-llvm-uselists", "-gline-tables-only", WholePaths};
  // At -O0 the front end emits other blocks, which no profile would match.
  if (lastFlag(U, "-O") == "-O0")
    Flags.push_back("-O1");
  if (Error E = compile(U, Flags, Output))
    return E;
  file_magic Kind;
  if (identify_magic(Output, Kind) || Kind != file_magic::bitcode)
    return notSource(U);
  return Error::success();
}

Expected<std::unique_ptr<MemoryBuffer>>
Compiler::link(ArrayRef<Unit> Units, ArrayRef<std::string> Arguments,
               InputFiles *Inputs) const {
  Scratch Directory;
  if (Error E = Directory.create())
    return E;
  std::string Linked = Directory.path("program");
  std::string Libraries = Directory.path("libraries");
  std::string Headers = Directory.path("headers");
  SmallVector<StringRef, 64> Command = {Clang};
  if (any_of(Units, isCxx))
    Command.push_back("--driver-mode=g++");
  append_range(Command, Arguments);
  append_values(Command, "-fno-sanitize=cfi", "-Qunused-arguments", "-o",
                Linked);
  if (Inputs)
    append_values(Command, "-Wl,--dependency-file", "-Xlinker", Libraries,
                  // For a source among the arguments.
                  "-MD", "-MP", "-MF", Headers);
  Error Failure = runProgram(Command).takeError();
  if (Inputs) {
    Inputs->addFromRules(Libraries);
    Inputs->addFromRules(Headers);
  }
  if (Failure)
    return Failure;
  return errorOrToExpected(MemoryBuffer::getFile(Linked));
}

Error Compiler::findCompileInputs(const Unit &U, InputFiles &Inputs) const {
  Scratch Directory;
  if (Error E = Directory.create())
    return E;
  std::string Unused = Directory.path("unit"), Rules = Directory.path("rules");
  Expected<std::string> Jobs = run(U, {"-###"}, Unused);
  if (!Jobs)
    return Jobs.takeError();
  Inputs.addFromJobs(*Jobs, U.Directory);

  // A pipe can be read only once.
  if (!sys::fs::is_regular_file(U.File))
    return Error::success();
  Error Failure = compile(U, {"-M", "-MP", "-MF", Rules}, Unused);
  Inputs.addFromRules(Rules, U.Directory);
  return Failure;
}

void Compiler::findNamedInputs(ArrayRef<std::string> Flags,
                               InputFiles &Inputs) const {
  Inputs.addResponseFiles(Flags);
  // Without something to link, clang would list no link.
  SmallVector<StringRef, 64> Command = {Clang, "-###", "-lc"};
  append_range(Command, Flags);
  // The flags need not make a valid link. Clang lists the jobs despite most
  // errors, so read its output either way.
  Expected<std::string> Jobs = runProgram(Command);
  Inputs.addFromJobs(Jobs ? *Jobs : toString(Jobs.takeError()));
}

void Compiler::findLinkInputs(ArrayRef<Unit> Units, ArrayRef<std::string> Flags,
                              InputFiles &Inputs) const {
  std::vector<std::string> Arguments = Flags;
  // LLD writes no dependency file if the link fails, so make it succeed.
  append_values(Arguments, "-Wl,--unresolved-symbols=ignore-all",
                "-Wl,--noinhibit-exec");
  // If it still fails, the real link finds the inputs or reports the error.
  consumeError(link(Units, Arguments, &Inputs).takeError());
}

Error layline::forEachUnit(ArrayRef<Unit> Units, unsigned Jobs,
                           function_ref<Error(size_t)> Work) {
  std::mutex Mutex;
  std::condition_variable Progressed;
  std::set<size_t> Pending;
  for (size_t I = 0; I < Units.size(); ++I)
    Pending.insert(I);
  std::map<size_t, std::string> Problems;

  DefaultThreadPool Pool(hardware_concurrency(Jobs));
  for (size_t I = 0; I < Units.size(); ++I)
    Pool.async([&, I] {
      std::unique_lock Lock(Mutex);
      if (Problems.empty()) {
        Lock.unlock();
        Error E = Work(I);
        Lock.lock();
        if (E)
          Problems[I] = toString(std::move(E));
      }
      Pending.erase(I);
      Progressed.notify_one();
    });

  // A terminal has one line redrawn. A log gets a line now and then.
  bool Redraw = errs().is_displayed();
  StringRef Clear = Redraw ? "\r\033[K" : "";
  const std::chrono::seconds Interval(Redraw ? 1 : 10);
  std::unique_lock Lock(Mutex);
  for (std::chrono::seconds Elapsed = Interval;
       !Progressed.wait_for(Lock, Interval, [&] { return Pending.empty(); });
       Elapsed += Interval)
    errs() << Clear
           << formatv("[{0}/{1}] {2}: compiling {3}",
                      Units.size() - Pending.size(), Units.size(), Elapsed,
                      sys::path::filename(Units[*Pending.begin()].File))
           << (Redraw ? "" : "\n");
  errs() << Clear;
  if (!Problems.empty())
    return createStringError(Problems.begin()->second);
  return Error::success();
}
