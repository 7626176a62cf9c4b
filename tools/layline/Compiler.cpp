//===- Compiler.cpp - Run clang with the plugin ---------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Compiler.h"
#include "Scratch.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/ThreadPool.h"
#include <condition_variable>
#include <csignal>
#include <future>
#include <map>
#include <set>

using namespace llvm;
using namespace layline;

/// Runs \p Command and returns what it printed, as an error if it failed.
static Expected<std::string> run(ArrayRef<StringRef> Command,
                                 unsigned Seconds = 0) {
  Scratch Directory;
  if (Error E = Directory.create())
    return E;
  std::string Log = Directory.path("log"), Problem;
  bool Failed = false;
  sys::ProcessInfo Child =
      sys::ExecuteNoWait(Command.front(), Command, std::nullopt,
                         {StringRef(), Log, Log}, 0, &Problem, &Failed);
  if (Failed)
    return createStringError(Problem);

  // LLVM's own time limit is one alarm for all threads.
  std::promise<void> Ended;
  auto Killed =
      std::async(std::launch::async, [&, Future = Ended.get_future()] {
        return Seconds &&
               Future.wait_for(std::chrono::seconds(Seconds)) ==
                   std::future_status::timeout &&
               !kill(Child.Pid, SIGKILL);
      });
  int Status = sys::Wait(Child, std::nullopt, &Problem).ReturnCode;
  Ended.set_value();
  if (Killed.get())
    return createStringError("it took more than " + Twine(Seconds) + " s");

  auto Buffer = MemoryBuffer::getFile(Log);
  std::string Output = Buffer ? (*Buffer)->getBuffer().str() : "";
  if (Status)
    return createStringError(StringRef(Output + Problem).rtrim());
  return Output;
}

static Expected<std::string> findPlugin() {
  static char Anchor;
  std::string Self = sys::fs::getMainExecutable("layline", &Anchor);
  SmallString<128> Path;
  // In a build tree, and once installed.
  for (StringRef Relative : {"../lib", LAYLINE_PLUGIN_DIR}) {
    Path = sys::path::parent_path(Self);
    sys::path::append(Path, Relative, LAYLINE_PLUGIN_NAME);
    sys::path::remove_dots(Path, /*remove_dot_dot=*/true);
    if (sys::fs::exists(Path))
      return std::string(Path);
  }
  return createStringError("the plugin is missing: expected " + Path);
}

static Expected<std::string> findClang(StringRef Choice) {
  std::string Major = std::to_string(LLVM_VERSION_MAJOR);
  std::vector<std::string> Names = {"clang-" + Major,
                                    LAYLINE_LLVM_BIN_DIR "/clang", "clang"};
  if (!Choice.empty())
    Names = {Choice.str()};
  for (const std::string &Name : Names) {
    ErrorOr<std::string> Path = sys::findProgramByName(Name);
    if (!Path || !sys::fs::can_execute(*Path))
      continue;
    // Another version may crash on loading the plugin.
    auto Version = expectedToOptional(run({*Path, "-dumpversion"}));
    if (Version && StringRef(*Version).starts_with(Major + "."))
      return *Path;
  }
  if (!Choice.empty())
    return createStringError("'" + Choice + "' is not clang " + Major);
  return createStringError("cannot find clang " + Major +
                           "; install it, or name it with --clang");
}

Expected<Compiler> Compiler::find(StringRef Clang) {
  Compiler C;
  if (Error E = findPlugin().moveInto(C.Plugin))
    return E;
  if (Error E = findClang(Clang).moveInto(C.Clang))
    return E;
  return C;
}

Error Compiler::compile(const Unit &U, ArrayRef<StringRef> Flags,
                        StringRef Output, unsigned Seconds) const {
  std::string LoadFlag = pluginFlag();
  // Of two flags the later wins, so the level is only a default.
  SmallVector<StringRef, 64> Command = {Clang, "-O2"};
  if (!U.Directory.empty())
    append_values(Command, "-working-directory", U.Directory);
  append_range(Command, U.Arguments);
  append_values(Command, "-c", "-o", Output, LoadFlag,
                // With LTO, no code would be generated.
                "-fno-lto", "-fno-whole-program-vtables",
                // The flags may be another compiler's, and come with -Werror.
                "-Wno-everything", "-Qunused-arguments",
                "-fno-crash-diagnostics");
  append_range(Command, Flags);

  if (Error E = run(Command, Seconds).takeError())
    return createStringError("cannot compile '" + U.File + "':\n" +
                             toString(std::move(E)));
  return Error::success();
}

static Error notSource(const Unit &U) {
  return createStringError("clang generated no code for '" + U.File +
                           "'; is it C, C++ or LLVM IR?");
}

/// Otherwise paths lose the part that they share with the directory.
static constexpr StringLiteral WholePaths = "-fdebug-compilation-dir=.";

Expected<std::unique_ptr<MemoryBuffer>>
Compiler::remarksFor(const Unit &U, ArrayRef<StringRef> Flags) const {
  Scratch Directory;
  if (Error E = Directory.create())
    return E;
  std::string Remarks = Directory.path("remarks");
  std::string RemarksFlag = "-foptimization-record-file=" + Remarks;
  SmallVector<StringRef, 16> All = {
      RemarksFlag, "-fsave-optimization-record=bitstream",
      "-foptimization-record-passes=layline", WholePaths};
  append_range(All, Flags);
  if (Error E = compile(U, All, Directory.path("unit.o")))
    return E;
  auto Buffer = MemoryBuffer::getFile(Remarks);
  if (!Buffer)
    return notSource(U);
  return std::move(*Buffer);
}

Error Compiler::emitBitcode(const Unit &U, StringRef Output) const {
  SmallVector<StringRef, 8> Flags = {
      "-emit-llvm", "-Xclang=-disable-llvm-passes",
      "-Xclang=-emit-llvm-uselists", "-gline-tables-only", WholePaths};
  // At -O0 the front end emits other blocks, which no profile would match.
  auto Level = find_if(reverse(U.Arguments),
                       [](StringRef A) { return A.starts_with("-O"); });
  if (Level != U.Arguments.rend() && *Level == "-O0")
    Flags.push_back("-O1");
  if (Error E = compile(U, Flags, Output))
    return E;
  file_magic Kind;
  if (identify_magic(Output, Kind) || Kind != file_magic::bitcode)
    return notSource(U);
  return Error::success();
}

Error Compiler::build(ArrayRef<Unit> Units, ArrayRef<StringRef> Flags,
                      ArrayRef<std::string> LinkFlags, StringRef Output,
                      unsigned Jobs) const {
  Scratch Directory;
  if (Error E = Directory.create())
    return E;
  auto Objects = map_to_vector(seq(Units.size()), [&](size_t I) {
    return Directory.path(Twine(I) + ".o");
  });
  if (Error E = forEachUnit(Units, Jobs, [&](size_t I) {
        return compile(Units[I], Flags, Objects[I]);
      }))
    return E;

  // Beside the output, so that the program can take its name in one step.
  SmallString<128> Prefix(Output);
  if (std::error_code EC = sys::fs::make_absolute(Prefix))
    return createFileError(Output, EC);
  Scratch Beside;
  if (Error E = Beside.create(Prefix))
    return createFileError(Output, std::move(E));
  std::string Linked = Beside.path("program");
  SmallVector<StringRef, 64> Command = {Clang};
  if (any_of(Units, isCxx))
    Command.push_back("--driver-mode=g++");
  append_range(Command, Objects);
  append_range(Command, LinkFlags);
  append_values(Command, "-Qunused-arguments", "-o", Linked);
  if (Error E = run(Command).takeError())
    return createStringError("cannot link '" + Output + "':\n" +
                             toString(std::move(E)));
  if (std::error_code EC = sys::fs::rename(Linked, Output))
    return createFileError(Output, EC);
  return Error::success();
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
