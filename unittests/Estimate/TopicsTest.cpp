//===- TopicsTest.cpp - What names and strings are about ------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Estimate/Features/Topics.h"
#include "gtest/gtest.h"

using namespace layline;

static bool isAbout(Topics Set, Topic T) { return Set & bit(T); }

TEST(Topics, NamesAreReadInAnyStyle) {
  for (const char *Name :
       {"ReportError", "errorf", "yyerror", "syntaxerror", "set_err",
        "XMLError", "__assert_fail", "_ZN2ns6Parser10parseErrorEi"})
    EXPECT_TRUE(isAbout(topicsOfName(Name), Topic::Error)) << Name;
  for (const char *Name : {"malloc", "xcalloc", "palloc0", "sqlite3DbMallocRaw",
                           "allocate_node", "xstrdup"})
    EXPECT_TRUE(isAbout(topicsOfName(Name), Topic::Allocate)) << Name;
  for (const char *Name : {"xrealloc", "growstack", "GrowBuffer2"})
    EXPECT_TRUE(isAbout(topicsOfName(Name), Topic::Grow)) << Name;
}

TEST(Topics, AStemDoesNotMatchInsideAnotherWord) {
  for (const char *Name :
       {"interrupt", "invalidate", "allocation", "freeze", "fingerprint",
        "raytrace", "collection", "research", "", "_1"})
    EXPECT_EQ(topicsOfName(Name), 0) << Name;
  EXPECT_EQ(topicsOfName("find_allocation"), bit(Topic::Search));
  EXPECT_EQ(topicsOfName("dealloc"), bit(Topic::Free));
}

TEST(Topics, WhatIsMeasuredOrAskedAboutIsNotDone) {
  for (const char *Name : {"squared_error", "MaxError", "has_error"})
    EXPECT_FALSE(isAbout(topicsOfName(Name), Topic::Error)) << Name;
  EXPECT_FALSE(isAbout(topicsOfName("find_free_slot"), Topic::Free));
  EXPECT_TRUE(isAbout(topicsOfName("is_equal"), Topic::Compare));
}

TEST(Topics, AClassDoesNotSpeakForItsMethods) {
  EXPECT_FALSE(isAbout(topicsOfName("_ZN5Error4sizeEv"), Topic::Error));
}

TEST(Topics, TextIsReadForComplaints) {
  EXPECT_TRUE(isAbout(topicsOfText("Cannot open %s\n"), Topic::Error));
  EXPECT_TRUE(isAbout(topicsOfText("can't seek"), Topic::Error));
  EXPECT_FALSE(isAbout(topicsOfText("mustard"), Topic::Error));
  EXPECT_FALSE(isAbout(topicsOfText("mean error: %f"), Topic::Error));
  EXPECT_FALSE(isAbout(topicsOfText("%d items\n"), Topic::Error));
  EXPECT_EQ(topicsOfText("\xFF\xC3\xA9 %%"), bit(Topic::String));
}
