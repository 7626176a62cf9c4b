//===- WordsTest.cpp - What names and strings say -------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Estimate/Features/Words.h"
#include "gtest/gtest.h"

using namespace layline;

static bool isAbout(const Meaning &M, Topic T) { return M.About & bit(T); }

TEST(Words, SpellingDoesNotMatter) {
  EXPECT_EQ(readName("grow_buffer").Words, readName("GrowBuffer2").Words);
  EXPECT_EQ(readName("grow_buffer").Words,
            readName("_ZN2ns5Table10growBufferEi").Words);
  EXPECT_NE(readName("grow_buffer").Words, readName("grow_table").Words);
}

TEST(Words, NamesAreReadInAnyStyle) {
  for (const char *Name :
       {"ReportError", "errorf", "yyerror", "syntaxerror", "set_err",
        "XMLError", "__assert_fail", "_ZN2ns6Parser10parseErrorEi"})
    EXPECT_TRUE(isAbout(readName(Name), Topic::Error)) << Name;
  for (const char *Name : {"malloc", "xcalloc", "palloc0", "sqlite3DbMallocRaw",
                           "allocate_node", "xstrdup"})
    EXPECT_TRUE(isAbout(readName(Name), Topic::Allocate)) << Name;
  for (const char *Name : {"xrealloc", "growstack", "GrowBuffer2"})
    EXPECT_TRUE(isAbout(readName(Name), Topic::Grow)) << Name;
}

TEST(Words, AStemDoesNotMatchInsideAnotherWord) {
  for (const char *Name :
       {"interrupt", "invalidate", "allocation", "freeze", "fingerprint",
        "raytrace", "collection", "research", "", "_1"})
    EXPECT_EQ(readName(Name).About, 0) << Name;
  EXPECT_EQ(readName("find_allocation").About, bit(Topic::Search));
  EXPECT_EQ(readName("dealloc").About, bit(Topic::Free));
}

TEST(Words, WhatIsMeasuredOrAskedAboutIsNotDone) {
  for (const char *Name : {"squared_error", "MaxError", "has_error"})
    EXPECT_FALSE(isAbout(readName(Name), Topic::Error)) << Name;
  EXPECT_FALSE(isAbout(readName("find_free_slot"), Topic::Free));
  EXPECT_TRUE(isAbout(readName("is_equal"), Topic::Compare));
}

TEST(Words, AClassDoesNotSpeakForItsMethods) {
  EXPECT_FALSE(isAbout(readName("_ZN5Error4sizeEv"), Topic::Error));
}

TEST(Words, TextIsReadForComplaints) {
  EXPECT_TRUE(isAbout(readText("Cannot open %s\n"), Topic::Error));
  EXPECT_TRUE(isAbout(readText("can't seek"), Topic::Error));
  EXPECT_FALSE(isAbout(readText("mustard"), Topic::Error));
  EXPECT_FALSE(isAbout(readText("mean error: %f"), Topic::Error));
  EXPECT_FALSE(isAbout(readText("%d items\n"), Topic::Error));
  EXPECT_TRUE(readText("\xFF\xC3\xA9 %%").Words.empty());
}
