//===- SaveCostTest.cpp - Tests of the lease on the save cost -------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/CodeGen/SaveCost.h"
#include "gtest/gtest.h"
#include <atomic>
#include <thread>

using namespace llvm;
using namespace layline;

namespace {
cl::opt<unsigned> Price("test-price");

TEST(SaveCostLease, EachThreadSeesItsOwnPrice) {
  std::atomic<unsigned> Wrong = 0;
  std::array<std::thread, 4> Threads;
  for (unsigned Cost = 0; Cost < Threads.size(); ++Cost)
    Threads[Cost] = std::thread([&Wrong, Cost] {
      for (unsigned I = 0; I < 200; ++I) {
        SaveCostLease Lease(Price, Cost / 2);
        std::this_thread::yield();
        Wrong += Price != Cost / 2;
      }
    });
  for (std::thread &Thread : Threads)
    Thread.join();
  EXPECT_EQ(Wrong, 0U);
  EXPECT_EQ(Price, 0U);
}
} // namespace
