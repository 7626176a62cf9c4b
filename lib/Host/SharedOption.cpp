//===- SharedOption.cpp - One option, many threads ------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Host/SharedOption.h"
#include <condition_variable>
#include <mutex>

using namespace llvm;
using namespace layline::host;

static std::mutex Mutex;
static std::condition_variable AllEnded;
static unsigned Holders;

SharedOptionValue::SharedOptionValue(cl::opt<unsigned> &Option, unsigned Value)
    : Option(Option) {
  std::unique_lock Lock(Mutex);
  AllEnded.wait(Lock, [&] { return !Holders || Option == Value; });
  // Other holders may be reading it.
  if (!Holders++)
    Option = Value;
}

SharedOptionValue::~SharedOptionValue() {
  std::lock_guard Lock(Mutex);
  if (--Holders)
    return;
  Option = 0;
  AllEnded.notify_all();
}
