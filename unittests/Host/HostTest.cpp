//===- HostTest.cpp - Tests of the workarounds for LLVM -------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Host/BackEnd.h"
#include "layline/Host/HostOptions.h"
#include "layline/Host/SharedOption.h"
#include "gtest/gtest.h"
#include <atomic>
#include <thread>

using namespace llvm;
using namespace layline;

namespace {
cl::opt<unsigned> Price("test-price");

TEST(SharedOptionValue, EachThreadSeesItsOwnPrice) {
  std::atomic<unsigned> Wrong = 0;
  std::array<std::thread, 4> Threads;
  for (unsigned Cost = 0; Cost < Threads.size(); ++Cost)
    Threads[Cost] = std::thread([&Wrong, Cost] {
      for (unsigned I = 0; I < 200; ++I) {
        host::SharedOptionValue Held(Price, Cost / 2);
        std::this_thread::yield();
        Wrong += Price != Cost / 2;
      }
    });
  for (std::thread &Thread : Threads)
    Thread.join();
  EXPECT_EQ(Wrong, 0U);
  EXPECT_EQ(Price, 0U);
}

TEST(HostDeathTest, NamesWhatIsMissing) {
  EXPECT_DEATH(host::passNamed("renamed"), "this LLVM has no pass 'renamed'");
  EXPECT_DEATH(host::option("renamed"), "this LLVM has no option '-renamed'");
}
} // namespace
