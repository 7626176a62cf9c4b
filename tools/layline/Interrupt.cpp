//===- Interrupt.cpp - Clean up when a signal arrives ---------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Interrupt.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Errno.h"
#include <atomic>
#include <csignal>
#include <semaphore.h>
#include <thread>

using namespace llvm;
using namespace layline;

namespace {
struct Disposition {
  Disposition(int Signal) : Signal(Signal) {
    sigaction(Signal, nullptr, &Inherited);
  }
  int Signal;
  struct sigaction Inherited;
};
} // namespace

/// The inherited handlers, read before InitLLVM replaces them in main.
static const Disposition Dispositions[] = {SIGHUP, SIGINT, SIGPIPE, SIGQUIT,
                                           SIGTERM};

static std::recursive_mutex Mutex;
static std::list<std::function<void()>> Actions;
static std::atomic<int> Received;
/// Posted when a signal arrives or the work ends.
static sem_t Wake;

std::unique_lock<std::recursive_mutex> layline::deferInterrupts() {
  return std::unique_lock(Mutex);
}

OnInterrupt::OnInterrupt(std::function<void()> Action) {
  auto Deferred = deferInterrupts();
  Position = Actions.insert(Actions.begin(), std::move(Action));
}

OnInterrupt::~OnInterrupt() {
  auto Deferred = deferInterrupts();
  Actions.erase(Position);
}

static void handleSignal(int Signal) {
  Received = Signal;
  sem_post(&Wake);
}

static void awaitSignal() {
  sys::RetryAfterSignal(-1, sem_wait, &Wake);
  int Signal = Received;
  if (!Signal)
    return;
  auto Deferred = deferInterrupts();
  for (const std::function<void()> &Action : Actions)
    Action();
  // A shell stops its script only if the command died of the signal.
  signal(Signal, SIG_DFL);
  raise(Signal);
}

Error layline::runInterruptibly(function_ref<Error()> Work) {
  sem_init(&Wake, /*pshared=*/0, /*value=*/0);
  std::thread Watcher(awaitSignal);
  for (const Disposition &D : Dispositions) {
    struct sigaction Handler = {};
    // What nohup or a shell has made us ignore stays ignored.
    Handler.sa_handler =
        D.Inherited.sa_handler == SIG_IGN ? SIG_IGN : handleSignal;
    Handler.sa_flags = SA_RESTART;
    sigaction(D.Signal, &Handler, nullptr);
  }
  Error Result = Work();
  for (const Disposition &D : Dispositions)
    sigaction(D.Signal, &D.Inherited, nullptr);
  sem_post(&Wake);
  Watcher.join();
  return Result;
}
