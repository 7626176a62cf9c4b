//===- Rules.cpp - Predictions that follow from the source ----------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A rule states what a programmer would know. Training measures how often each
// is right, and docs/estimator.md lists those figures.
//
//===----------------------------------------------------------------------===//

#include "layline/Estimate/Rules/Rules.h"
#include "layline/Estimate/Features/Categories.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace layline;

static constexpr unsigned Yes = 0, No = 1;
static constexpr uint8_t InHead = 2;

/// Returns true for a branch or a select with a single test, of this kind.
template <typename... EnumT>
static bool tests(const Observation &O, EnumT... Kinds) {
  return O[Feature::Choice][1] == 1 && is(O[Feature::Relation][0], Kinds...);
}

static bool isCase(const Observation &O) {
  return is(O[Feature::Choice][0], ChoiceKind::Switch, ChoiceKind::Indirect);
}

static bool testsZero(const Observation &O) {
  return tests(O, Relation::Equal) &&
         is(O[Feature::BoundIs][0], ConstantKind::Zero);
}

static bool testsResult(const Observation &O) {
  return is(O[Feature::Left][0], Origin::DefinedCall, Origin::DeclaredCall,
            Origin::IndirectCall);
}

static bool testsResultOf(const Observation &O, Topic About) {
  return testsResult(O) && O[Feature::CalleeTopic][0] == 1 + code(About);
}

/// Returns true if the way does something that the other just skips.
static bool isDetour(const Observation &O, unsigned Way) {
  return O[Feature::Rejoins][1 - Way] && !O[Feature::Rejoins][Way];
}

/// Returns true if the way is too short to be the function's real work.
static bool isBrief(const Observation &O, unsigned Way) {
  return O[Feature::RegionLoops][Way] == 0 &&
         O[Feature::RegionBlocks][Way] < 8 &&
         !is(O[Feature::Edge][Way], EdgeRole::Back, EdgeRole::EntersLoop);
}

static bool overflows(const Observation &O, unsigned Way) {
  return Way == Yes && tests(O, Relation::True) &&
         is(O[Feature::Left][0], Origin::Overflow);
}

static bool isContended(const Observation &O, unsigned Way) {
  if (tests(O, Relation::True))
    return Way == No && is(O[Feature::Left][0], Origin::CompareAndSwap);
  // After an exchange, to wait, to wake or to try again.
  return !isCase(O) && is(O[Feature::Left][0], Origin::Exchange) &&
         (is(O[Feature::Edge][Way], EdgeRole::Back, EdgeRole::EntersLoop) ||
          isDetour(O, Way));
}

static bool allocationFails(const Observation &O, unsigned Way) {
  return Way == Yes && testsZero(O) &&
         is(O[Feature::Type][0], TypeKind::Pointer) &&
         (testsResultOf(O, Topic::Allocate) || testsResultOf(O, Topic::Grow));
}

static bool libraryCallFails(const Observation &O, unsigned Way) {
  if (Way != Yes || !testsResultOf(O, Topic::System))
    return false;
  uint8_t Bound = O[Feature::BoundIs][0];
  return (tests(O, Relation::SignedLess) && is(Bound, ConstantKind::Zero)) ||
         (tests(O, Relation::Equal) && is(Bound, ConstantKind::MinusOne)) ||
         (testsZero(O) && is(O[Feature::Type][0], TypeKind::Pointer));
}

static bool writesToStderr(const Observation &O, unsigned Way) {
  return O[Feature::SaysStderr][Way] == InHead;
}

static bool reportsError(const Observation &O, unsigned Way) {
  return O[Feature::SaysError][Way] == InHead && isBrief(O, Way);
}

/// A bare -1 is as often "less" or "not found", so it takes a call besides.
static bool returnsErrorCode(const Observation &O, unsigned Way) {
  uint8_t Result = O[Feature::Returns][Way];
  return is(O[Feature::FunctionIs][0], TypeKind::Int, TypeKind::Long) &&
         (is(Result, Outcome::Negative) ||
          (is(Result, Outcome::MinusOne) && O[Feature::HeadCalls][Way]));
}

static bool passesStatusOn(const Observation &O, unsigned Way) {
  return testsResult(O) && is(O[Feature::Type][0], TypeKind::Int) &&
         is(O[Feature::BoundIs][0], ConstantKind::Zero) &&
         tests(O, Way == No ? Relation::Equal : Relation::SignedLess) &&
         is(O[Feature::Returns][Way], Outcome::Tested) &&
         !is(O[Feature::Returns][1 - Way], Outcome::Tested) &&
         !testsResultOf(O, Topic::Compare);
}

static bool growsBuffer(const Observation &O, unsigned Way) {
  return O[Feature::SaysGrow][Way] && !O[Feature::SaysGrow][1 - Way] &&
         tests(O, Relation::Equal, Relation::SignedLess,
               Relation::UnsignedLess) &&
         is(O[Feature::BoundIs][0], ConstantKind::None) &&
         (O[Feature::SaysGrow][Way] == InHead ||
          (isDetour(O, Way) && isBrief(O, Way)));
}

/// The way changes a global that nothing changes back.
static bool initialisesOnce(const Observation &O, unsigned Way) {
  bool IsFlag = tests(O, Relation::True);
  if (!(IsFlag || testsZero(O)) || Way != (IsFlag ? No : Yes) ||
      !is(O[Feature::Left][0], Origin::Global))
    return false;
  uint8_t Resets = O[IsFlag ? Feature::SourcesFail : Feature::SourcesHold][0];
  uint8_t Stored = O[Feature::StoresLeft][Way];
  return (is(Stored, Update::OppositeResult) && Resets == 0) ||
         (is(Stored, Update::CallResult) &&
          is(O[Feature::Type][0], TypeKind::Pointer));
}

static bool counterComesRound(const Observation &O, unsigned Way) {
  constexpr int64_t MinPeriod = 15;
  uint8_t Operand = O[Feature::Operand][0];
  bool IsLowMask =
      is(O[Feature::Left][0], Origin::Mask) &&
      O[Feature::OperandBits][0] < 31 &&
      Operand == signedAmount((1 << O[Feature::OperandBits][0]) - 1);
  return Way == Yes && tests(O, Relation::Equal) &&
         (is(O[Feature::Left][0], Origin::Remainder) || IsLowMask) &&
         Operand >= signedAmount(MinPeriod) &&
         (is(O[Feature::LeftFrom][0], Origin::Counter, Origin::AddConstant) ||
          (!IsLowMask && isDetour(O, Way)));
}

static bool meetsDelimiter(const Observation &O, unsigned Way) {
  auto IsDelimiter = [](uint8_t Kind) {
    return is(Kind, ConstantKind::Newline, ConstantKind::Punctuation);
  };
  if (Way != Yes || !is(O[Feature::Type][0], TypeKind::Byte) ||
      !is(O[Feature::Left][0], Origin::Cursor, Origin::Element) ||
      !O[Feature::LoopNest][0] || O[Feature::Invariant][0] >= 2 ||
      !is(O[Feature::Edge][No], EdgeRole::Forward, EdgeRole::Back,
          EdgeRole::ToLatch))
    return false;
  if (!isCase(O))
    return tests(O, Relation::Equal) && IsDelimiter(O[Feature::BoundIs][0]);
  return O[Feature::Ways][1] <= 4 && !O[Feature::CaseCount][1] &&
         all_of(O[Feature::CaseIs], IsDelimiter);
}

/// Text is mostly ASCII, and a variable-length number mostly one byte long.
static bool exceedsAscii(const Observation &O, unsigned Way) {
  if (!tests(O, Relation::SignedLess, Relation::UnsignedLess))
    return false;
  if (Way == Yes)
    return tests(O, Relation::SignedLess) &&
           is(O[Feature::Type][0], TypeKind::Byte) &&
           is(O[Feature::BoundIs][0], ConstantKind::Zero);
  return O[Feature::Bound][0] == signedAmount(128) &&
         is(O[Feature::BoundIs][0], ConstantKind::PowerOfTwo) &&
         is(O[Feature::Edge][Yes], EdgeRole::Forward, EdgeRole::ToLatch);
}

static constexpr Rule Rules[] = {
    {"overflow", 0.02, overflows},
    {"contention", 0.05, isContended},
    {"allocation-fails", 0.01, allocationFails},
    {"library-call-fails", 0.05, libraryCallFails},
    {"stderr", 0.02, writesToStderr},
    {"error-report", 0.05, reportsError},
    {"error-code", 0.10, returnsErrorCode},
    {"status-ladder", 0.10, passesStatusOn},
    {"buffer-growth", 0.05, growsBuffer},
    {"one-time-init", 0.02, initialisesOnce},
    {"counter", 0.07, counterComesRound},
    {"delimiter", 0.12, meetsDelimiter},
    {"non-ascii", 0.15, exceedsAscii},
};

ArrayRef<Rule> layline::rules() { return Rules; }

void layline::applyRules(Evidence &E) {
  for (auto [Index, R] : enumerate(Rules)) {
    for (const Observation *O : {&E.Late, &E.Early}) {
      bool YesIsRare = R.IsRare(*O, Yes);
      bool NoIsRare = !isCase(*O) && R.IsRare(*O, No);
      if (YesIsRare != NoIsRare) {
        E.Late[Feature::Rule] = {code(Index + 1), NoIsRare};
        return;
      }
    }
  }
}

bool layline::lacksEvidence(const Observation &O) {
  auto IsPlain = [&](unsigned Way) {
    for (unsigned I = 0; I < code(Topic::Count); ++I)
      if (O[says(static_cast<Topic>(I))][Way])
        return false;
    return is(O[Feature::Edge][Way], EdgeRole::Forward);
  };
  return tests(O, Relation::SignedLess, Relation::UnsignedLess,
               Relation::FloatLess) &&
         is(O[Feature::Left][0], Origin::Argument) &&
         is(O[Feature::Right][0], Origin::Argument) &&
         (isDetour(O, Yes) || isDetour(O, No)) && IsPlain(Yes) && IsPlain(No);
}
