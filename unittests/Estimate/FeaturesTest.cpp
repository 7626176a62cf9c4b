//===- FeaturesTest.cpp - The bytes that bitcode holds --------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Estimate/Features/Features.h"
#include "gtest/gtest.h"

using namespace layline;

/// "if (Size >= S->Size) setError(S);", as in test/Estimate/evidence-v1.ll.
static constexpr uint8_t Stored[] = {
    1,  1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 4, 0, 0, 0, 3, 0, 1, 0, 0, 0, 2,
    0,  0, 0, 5, 0, 0, 0, 0, 0, 2, 0, 0, 0, 6, 0, 2, 0, 0, 0, 0, 0, 0, 0,
    0,  0, 1, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 2, 0, 2, 1, 66,
    65, 0, 1, 0, 2, 0, 1, 0, 0, 4, 1, 0, 2, 0, 1, 0, 1, 0, 0, 0, 0, 0, 0,
    1,  1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 3, 0, 1, 0, 2};

TEST(Features, StoredBytesKeepTheirMeaning) {
  Observation O = Observation::fromBytes(Stored);
  EXPECT_EQ(O.Context.Kind, BranchKind::Branch);
  EXPECT_EQ(O.Context.ReturnType, TypeKind::Void);
  EXPECT_EQ(O.Tests[0].Kind, Relation::SignedLess);
  EXPECT_EQ(O.Tests[0].Left, Origin::Argument);
  EXPECT_EQ(O.Tests[0].Right, Origin::Field);
  EXPECT_EQ(O.on(Side::Pass).Rejoins, Join::PostDominates);
  EXPECT_EQ(O.on(Side::Pass).HeadEnd, TerminatorKind::Return);
  EXPECT_EQ(O.on(Side::Fail).Distance, signedAmount(1));
  EXPECT_EQ(O.on(Side::Fail).CalleeSize, optionalAmount(2));
  EXPECT_EQ(O.on(Side::Fail).MentionsError, Mention::InHead);
  EXPECT_EQ(O.Context.Rule, RuleId::None);

  auto Bytes = O.toBytes();
  EXPECT_TRUE(std::equal(std::begin(Stored), std::end(Stored), Bytes.begin()));
}
