//===- Subprocess.cpp - Run another program -------------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Subprocess.h"
#include "Scratch.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"
#include <csignal>
#include <future>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;
using namespace layline;

/// Kills \p Leader and its process group. Returns false if it had ended.
static bool killGroup(pid_t Leader) {
  // It comes first, since it may not have made its group yet.
  bool Killed = !kill(Leader, SIGKILL);
  kill(-Leader, SIGKILL);
  return Killed;
}

/// The same, but returns only when none of them can write a file any more.
static void killGroupAndWait(pid_t Leader) {
  // Orphans become our children, for which we can wait.
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  killGroup(Leader);
  for (pid_t Which : {Leader, -Leader})
    while (sys::RetryAfterSignal(-1, waitpid, Which, nullptr, 0) > 0)
      continue;
}

Expected<std::string> layline::runProgram(ArrayRef<StringRef> Command,
                                          unsigned Seconds) {
  Scratch Directory;
  if (Error E = Directory.create())
    return E;
  std::string Log = Directory.path("log"), Problem;
  // A program that is killed cannot remove its own temporary files.
  std::string Temporaries = ("TMPDIR=" + Directory.path()).str();
  SmallVector<StringRef, 64> Environment = {Temporaries};
  for (char **Variable = environ; *Variable; ++Variable)
    if (!StringRef(*Variable).starts_with("TMPDIR="))
      Environment.push_back(*Variable);

  auto Deferred = deferInterrupts();
  bool Failed = false;
  // Detached, it leads a group that has the linker or a wrapper's clang in it.
  sys::ProcessInfo Child = sys::ExecuteNoWait(
      Command.front(), Command, Environment, {StringRef(), Log, Log},
      /*MemoryLimit=*/0, &Problem, &Failed, /*AffinityMask=*/nullptr,
      /*DetachProcess=*/true);
  if (Failed)
    return createStringError(Problem);
  OnInterrupt Stop([&] { killGroupAndWait(Child.Pid); });
  Deferred.unlock();

  // LLVM's own time limit is one alarm for all threads.
  std::promise<void> Ended;
  auto Killed =
      std::async(std::launch::async, [&, Future = Ended.get_future()] {
        return Seconds &&
               Future.wait_for(std::chrono::seconds(Seconds)) ==
                   std::future_status::timeout &&
               killGroup(Child.Pid);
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
