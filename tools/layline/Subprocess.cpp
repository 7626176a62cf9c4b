//===- Subprocess.cpp - Run another program -------------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Subprocess.h"
#include "Scratch.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/xxhash.h"
#include <csignal>
#include <future>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;
using namespace layline;

/// Kills \p Leader and its process group. Returns false if it had ended.
static bool killGroup(pid_t Leader) {
  // Kill the leader first, since it may not have created its group yet.
  bool Killed = !kill(Leader, SIGKILL);
  kill(-Leader, SIGKILL);
  return Killed;
}

/// Like killGroup, but waits until all are dead and can write no more files.
static void killGroupAndWait(pid_t Leader) {
  // Orphans become our children, for which we can wait.
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  killGroup(Leader);
  for (pid_t Which : {Leader, -Leader})
    while (sys::RetryAfterSignal(-1, waitpid, Which, nullptr, 0) > 0)
      continue;
}

static std::string contentsOf(StringRef Path) {
  auto Buffer = MemoryBuffer::getFile(Path);
  return Buffer ? (*Buffer)->getBuffer().str() : "";
}

/// Sends the standard output to the file \p Output, and the standard error to
/// \p Log. Returns the CPU time.
static Expected<double> run(ArrayRef<StringRef> Command,
                            ArrayRef<StringRef> Added, unsigned Seconds,
                            const Scratch &Directory, StringRef Output,
                            StringRef Log) {
  // A killed program cannot remove its temporary files, so have it put them in
  // our directory.
  std::string Temporaries = ("TMPDIR=" + Directory.path()).str(), Problem;
  SmallVector<StringRef, 64> Environment = {Temporaries};
  append_range(Environment, Added);
  size_t NumOwn = Environment.size();
  for (char **Variable = environ; *Variable; ++Variable)
    if (none_of(ArrayRef(Environment).take_front(NumOwn), [&](StringRef Own) {
          return Own.split('=').first == StringRef(*Variable).split('=').first;
        }))
      Environment.push_back(*Variable);

  auto Deferred = deferInterrupts();
  bool Failed = false;
  // Detaching gives the child a process group, through which we can also kill
  // what it starts, such as the linker.
  sys::ProcessInfo Child = sys::ExecuteNoWait(
      Command.front(), Command, Environment, {StringRef(), Output, Log},
      /*MemoryLimit=*/0, &Problem, &Failed, /*AffinityMask=*/nullptr,
      /*DetachProcess=*/true);
  if (Failed)
    return createStringError(Problem);
  OnInterrupt Stop([&] { killGroupAndWait(Child.Pid); });
  Deferred.unlock();

  // sys::Wait's timeout uses one alarm for the process, so it is not
  // thread-safe.
  std::promise<void> Ended;
  auto Killed =
      std::async(std::launch::async, [&, Future = Ended.get_future()] {
        return Seconds &&
               Future.wait_for(std::chrono::seconds(Seconds)) ==
                   std::future_status::timeout &&
               killGroup(Child.Pid);
      });
  std::optional<sys::ProcessStatistics> Used;
  int Status = sys::Wait(Child, std::nullopt, &Problem, &Used).ReturnCode;
  Ended.set_value();
  if (Killed.get())
    return createStringError("it took more than " + Twine(Seconds) + " s");

  if (!Status && Used)
    return std::chrono::duration<double>(Used->TotalTime).count();
  std::string Said = StringRef(contentsOf(Log) + Problem).rtrim().str();
  return createStringError(
      Said.empty() ? "it exited with status " + std::to_string(Status) : Said);
}

Expected<std::string> layline::runProgram(ArrayRef<StringRef> Command,
                                          unsigned Seconds) {
  Scratch Directory;
  if (Error E = Directory.create())
    return E;
  std::string Log = Directory.path("log");
  if (Error E = run(Command, {}, Seconds, Directory, Log, Log).takeError())
    return E;
  return contentsOf(Log);
}

Expected<Measurement> layline::measureProgram(ArrayRef<StringRef> Command,
                                              ArrayRef<StringRef> Environment,
                                              unsigned Seconds) {
  Scratch Directory;
  if (Error E = Directory.create())
    return E;
  std::string Output = Directory.path("output");
  Expected<double> Taken = run(Command, Environment, Seconds, Directory, Output,
                               Directory.path("log"));
  if (!Taken)
    return Taken.takeError();
  auto Printed = MemoryBuffer::getFile(Output, /*IsText=*/false,
                                       /*RequiresNullTerminator=*/false);
  if (!Printed)
    return createFileError(Output, Printed.getError());
  return Measurement{*Taken, xxh3_64bits((*Printed)->getBuffer())};
}

std::string layline::quoteForShell(StringRef Word) {
  auto IsPlain = [](char C) {
    return isAlnum(C) || StringRef("-_=,./+").contains(C);
  };
  return all_of(Word, IsPlain) ? Word.str()
                               : "'" + join(split(Word, '\''), "'\\''") + "'";
}
