//===- ListTest.cpp - Tests of names and values in a list -----------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Support/List.h"
#include "layline/Support/Names.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace layline;

namespace {
TEST(PlainName, DropsParametersAndTemplateArguments) {
  EXPECT_EQ(plainName("parse"), "parse");
  EXPECT_EQ(plainName("_start"), "_start");
  EXPECT_EQ(plainName("_ZL4nextPc"), "next");
  EXPECT_EQ(plainName("_ZNSt6vectorIiSaIiEE9push_backERKi"),
            "std::vector::push_back");
  EXPECT_EQ(plainName("_ZSt4swapIiEvRT_S1_"), "std::swap");
  EXPECT_EQ(plainName("_ZN1AIiEltERKS0_"), "A::operator<");
}

TEST(ListValues, ReadBackAsTheyAreWritten) {
  for (StringRef Text : {"7.1% 412", "100% 0.00", "0.02% 1.5"})
    EXPECT_EQ(MeasuredHeat::parse(Text).value_or(MeasuredHeat()).str(), Text);
  for (StringRef Text : {"97%", "1.0%", "3:40% -1:22% default:0.50%"})
    EXPECT_EQ(SuccessorShares::parse(Text).value_or(SuccessorShares()).str(),
              Text);
}

TEST(ListValues, RefuseWhatIsAmbiguous) {
  for (StringRef Text :
       {"", "7 412", "7%", "7,1% 4", "101% 1", "1% nan", "1% -1"})
    EXPECT_FALSE(MeasuredHeat::parse(Text)) << Text.str();
  for (StringRef Text : {"", "97", "0.97", "40% 60%", "x:4%", "1:2:3%", "1e1%"})
    EXPECT_FALSE(SuccessorShares::parse(Text)) << Text.str();
}
} // namespace
