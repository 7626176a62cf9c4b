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

Expected<std::string> layline::runProgram(ArrayRef<StringRef> Command,
                                          unsigned Seconds) {
  Scratch Directory;
  if (Error E = Directory.create())
    return E;
  std::string Log = Directory.path("log"), Problem;
  // A killed program cannot remove its temporary files, so have it put them in
  // our directory.
  std::string Temporaries = ("TMPDIR=" + Directory.path()).str();
  SmallVector<StringRef, 64> Environment = {Temporaries};
  for (char **Variable = environ; *Variable; ++Variable)
    if (!StringRef(*Variable).starts_with("TMPDIR="))
      Environment.push_back(*Variable);

  auto Deferred = deferInterrupts();
  bool Failed = false;
  // Detaching gives the child a process group, through which we can also kill
  // what it starts, such as the linker.
  sys::ProcessInfo Child = sys::ExecuteNoWait(
      Command.front(), Command, Environment, {StringRef(), Log, Log},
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
