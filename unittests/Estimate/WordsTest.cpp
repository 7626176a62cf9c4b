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

TEST(Words, StemsMatchAnywhereAndShortWordsAlone) {
  EXPECT_TRUE(isAbout(readName("xrealloc"), Topic::Grow));
  EXPECT_TRUE(isAbout(readName("syntaxerror"), Topic::Error));
  EXPECT_TRUE(isAbout(readName("set_err"), Topic::Error));
  EXPECT_FALSE(isAbout(readName("interrupt"), Topic::Error));
}

TEST(Words, AClassDoesNotSpeakForItsMethods) {
  EXPECT_FALSE(isAbout(readName("_ZN5Error4sizeEv"), Topic::Error));
}

TEST(Words, TextIsReadForComplaints) {
  EXPECT_TRUE(isAbout(readText("Cannot open %s\n"), Topic::Error));
  EXPECT_FALSE(isAbout(readText("%d items\n"), Topic::Error));
  EXPECT_TRUE(readText("\xFF\xC3\xA9 %%").Words.empty());
}
