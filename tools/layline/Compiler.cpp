//===- Compiler.cpp - Run clang with the plugin ---------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Compiler.h"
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

namespace {
/// A private directory. It goes with everything in it.
class Scratch {
public:
  Scratch() = default;
  Scratch(const Scratch &) = delete;
  ~Scratch() {
    // A directory that stays behind is no reason to fail.
    if (!Root.empty())
      std::ignore = sys::fs::remove_directories(Root);
  }

  Error create() {
    SmallString<128> Path;
    std::error_code EC = sys::fs::createUniqueDirectory("layline", Path);
    if (!EC)
      EC = sys::fs::make_absolute(Path);
    if (EC)
      return createStringError("cannot make a temporary directory: " +
                               EC.message());
    Root = Path;
    return Error::success();
  }

  std::string path(StringRef Name) const { return (Root + "/" + Name).str(); }

private:
  SmallString<128> Root;
};
} // namespace

/// Runs \p Command and returns what it printed, as an error if it failed.
static Expected<std::string> run(ArrayRef<StringRef> Command,
                                 const Scratch &Directory) {
  std::string Log = Directory.path("log"), Problem;
  int Status = sys::ExecuteAndWait(Command.front(), Command, std::nullopt,
                                   {StringRef(), Log, Log}, 0, 0, &Problem);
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
    Scratch Directory;
    if (Error E = Directory.create())
      return E;
    auto Version = expectedToOptional(run({*Path, "-dumpversion"}, Directory));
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

Expected<std::unique_ptr<MemoryBuffer>>
Compiler::remarksFor(const Unit &U, ArrayRef<StringRef> Flags) const {
  Scratch Directory;
  if (Error E = Directory.create())
    return E;
  std::string Object = Directory.path("unit.o");
  std::string Remarks = Directory.path("remarks");
  std::string LoadFlag = "-fpass-plugin=" + Plugin;
  std::string RemarksFlag = "-foptimization-record-file=" + Remarks;

  // Of two flags the later wins, so the level is only a default.
  SmallVector<StringRef, 64> Command = {Clang, "-O2"};
  if (!U.Directory.empty())
    append_values(Command, "-working-directory", U.Directory);
  append_range(Command, U.Arguments);
  append_values(
      Command, "-c", "-o", Object, LoadFlag, RemarksFlag,
      "-fsave-optimization-record=bitstream",
      "-foptimization-record-passes=layline",
      // With LTO, no code would be generated.
      "-fno-lto", "-fno-whole-program-vtables",
      // Otherwise paths lose the part that they share with the directory.
      "-fdebug-compilation-dir=.",
      // The flags may be another compiler's, and come with -Werror.
      "-Wno-everything", "-Qunused-arguments", "-fno-crash-diagnostics");
  append_range(Command, Flags);

  if (Error E = run(Command, Directory).takeError())
    return createStringError("cannot compile '" + U.File + "':\n" +
                             toString(std::move(E)));
  auto Buffer = MemoryBuffer::getFile(Remarks);
  if (!Buffer)
    return createStringError("clang generated no code for '" + U.File +
                             "'; is it C, C++ or LLVM IR?");
  return std::move(*Buffer);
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
