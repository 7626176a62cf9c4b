//===- SaveCost.cpp - The price of a callee-saved register ----------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/CodeGen/SaveCost.h"
#include <condition_variable>
#include <mutex>

using namespace llvm;
using namespace layline;

static std::mutex Mutex;
static std::condition_variable AllEnded;
static unsigned Leases;

SaveCostLease::SaveCostLease(cl::opt<unsigned> &Option, unsigned Cost)
    : Option(Option) {
  std::unique_lock Lock(Mutex);
  AllEnded.wait(Lock, [&] { return !Leases || Option == Cost; });
  // Other holders may be reading it.
  if (!Leases++)
    Option = Cost;
}

SaveCostLease::~SaveCostLease() {
  std::lock_guard Lock(Mutex);
  if (--Leases)
    return;
  Option = 0;
  AllEnded.notify_all();
}
