//===- Rules.cpp - Predictions that follow from the source ----------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A rule states what a programmer would know. Training measures how often each
// is wrong, and the model's file holds that as a cap on the rare side.
//
//===----------------------------------------------------------------------===//

#include "layline/Estimate/Rules/Rules.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace layline;

/// Returns true for a branch or a select with a single test, of such a kind.
template <typename... Ts> static bool tests(const Observation &O, Ts... Kinds) {
  return O.Context.NumTests == 1 && isOneOf(O.Tests[0].Kind, Kinds...);
}

static bool testsZero(const Observation &O) {
  return tests(O, Relation::Equal) &&
         O.Tests[0].BoundKind == ConstantKind::Zero;
}

static bool testsNull(const Observation &O) {
  return testsZero(O) && O.Tests[0].Type == TypeKind::Pointer;
}

static bool testsResult(const Observation &O) {
  return isOneOf(O.Tests[0].Left, Origin::DefinedCall, Origin::DeclaredCall,
                 Origin::IndirectCall);
}

static bool testsResultOf(const Observation &O, Topic About) {
  return testsResult(O) && O.Tests[0].SymbolTopic == About;
}

/// Returns true if this side does something that the other just skips.
static bool isDetour(const Observation &O, Side S) {
  return O.on(S).Rejoins == Join::None &&
         O.on(opposite(S)).Rejoins != Join::None;
}

static bool loops(const SuccessorFeatures &To) {
  return isOneOf(To.Edge, EdgeRole::Back, EdgeRole::EntersLoop);
}

/// Returns true if a successor is too short to be the function's real work.
static bool isBrief(const SuccessorFeatures &To) {
  return To.RegionLoops == Amount::Zero && To.RegionBlocks < amount(8) &&
         !loops(To);
}

static bool overflows(const Observation &O, Side S) {
  return S == Side::Pass && tests(O, Relation::True) &&
         O.Tests[0].Left == Origin::Overflow;
}

static bool isContended(const Observation &O, Side S) {
  if (tests(O, Relation::True))
    return S == Side::Fail && O.Tests[0].Left == Origin::CompareAndSwap;
  // After an exchange, a loop or a detour waits, wakes or tries again.
  return !O.isCase() && O.Tests[0].Left == Origin::Exchange &&
         (loops(O.on(S)) || isDetour(O, S));
}

static bool allocationFails(const Observation &O, Side S) {
  return S == Side::Pass && testsNull(O) &&
         (testsResultOf(O, Topic::Allocate) || testsResultOf(O, Topic::Grow));
}

static bool libraryCallFails(const Observation &O, Side S) {
  ConstantKind Bound = O.Tests[0].BoundKind;
  return S == Side::Pass && testsResultOf(O, Topic::System) &&
         ((tests(O, Relation::SignedLess) && Bound == ConstantKind::Zero) ||
          (tests(O, Relation::Equal) && Bound == ConstantKind::MinusOne) ||
          testsNull(O));
}

static bool writesToStderr(const Observation &O, Side S) {
  return O.on(S).MentionsStderr == Mention::InHead;
}

static bool reportsError(const Observation &O, Side S) {
  return O.on(S).MentionsError == Mention::InHead && isBrief(O.on(S));
}

/// -1 often means "less" or "not found", so it counts only after a call.
static bool returnsErrorCode(const Observation &O, Side S) {
  const SuccessorFeatures &To = O.on(S);
  return isOneOf(O.Context.ReturnType, TypeKind::Int, TypeKind::Long) &&
         (To.Returns == Outcome::Negative ||
          (To.Returns == Outcome::MinusOne && To.HeadCalls != Amount::Zero));
}

/// As in "if ((rc = f()) != 0) return rc;", or with "< 0".
static bool passesStatusOn(const Observation &O, Side S) {
  return testsResult(O) && O.Tests[0].Type == TypeKind::Int &&
         O.Tests[0].BoundKind == ConstantKind::Zero &&
         tests(O, S == Side::Fail ? Relation::Equal : Relation::SignedLess) &&
         O.on(S).Returns == Outcome::Tested &&
         O.on(opposite(S)).Returns != Outcome::Tested &&
         !testsResultOf(O, Topic::Compare);
}

static bool growsBuffer(const Observation &O, Side S) {
  Mention Grows = O.on(S).MentionsGrow;
  return Grows != Mention::None &&
         O.on(opposite(S)).MentionsGrow == Mention::None &&
         tests(O, Relation::Equal, Relation::SignedLess,
               Relation::UnsignedLess) &&
         O.Tests[0].BoundKind == ConstantKind::None &&
         (Grows == Mention::InHead || (isDetour(O, S) && isBrief(O.on(S))));
}

/// The side sets a global that was zero, and nothing resets it.
static bool initialisesOnce(const Observation &O, Side S) {
  const TestFeatures &T = O.Tests[0];
  bool IsFlag = tests(O, Relation::True);
  if (!(IsFlag || testsZero(O)) || S != (IsFlag ? Side::Fail : Side::Pass) ||
      T.Left != Origin::Global)
    return false;
  Amount Resets = IsFlag ? T.FailingSources : T.PassingSources;
  Update Stored = O.on(S).StoresLeft;
  return (Stored == Update::OppositeResult && Resets == Amount::Zero) ||
         (Stored == Update::CallResult && T.Type == TypeKind::Pointer);
}

/// As in "i % 1000 == 0" or "(++n & 255) == 0".
static bool counterComesRound(const Observation &O, Side S) {
  constexpr int64_t MinPeriod = 15;
  const TestFeatures &T = O.Tests[0];
  bool IsLowMask = T.Left == Origin::Mask && T.OperandBits < 31 &&
                   T.Operand == signedAmount((1 << T.OperandBits) - 1);
  return S == Side::Pass && tests(O, Relation::Equal) &&
         T.BoundKind != ConstantKind::None &&
         (T.Left == Origin::Remainder || IsLowMask) &&
         T.Operand >= signedAmount(MinPeriod) &&
         (isOneOf(T.LeftFrom, Origin::Counter, Origin::AddConstant) ||
          (!IsLowMask && isDetour(O, S)));
}

/// A loop scans bytes for a few punctuation marks, and goes on past the others.
static bool meetsDelimiter(const Observation &O, Side S) {
  auto IsDelimiter = [](ConstantKind Kind) {
    return isOneOf(Kind, ConstantKind::Newline, ConstantKind::Punctuation);
  };
  const TestFeatures &T = O.Tests[0];
  if (S != Side::Pass || T.Type != TypeKind::Byte ||
      !isOneOf(T.Left, Origin::Cursor, Origin::Element) ||
      O.Context.LoopDepth == 0 || has(T.LoopInvariant, Operands::Left) ||
      !isOneOf(O.on(Side::Fail).Edge, EdgeRole::Forward, EdgeRole::Back,
               EdgeRole::ToLatch))
    return false;
  if (!O.isCase())
    return tests(O, Relation::Equal) && IsDelimiter(T.BoundKind);
  return O.Case.AllValues <= amount(4) && !O.Case.IsDefault &&
         IsDelimiter(O.Case.LeastKind) && IsDelimiter(O.Case.GreatestKind);
}

/// Text is mostly ASCII, and a variable-length number mostly one byte long.
static bool exceedsAscii(const Observation &O, Side S) {
  const TestFeatures &T = O.Tests[0];
  if (S == Side::Pass)
    return tests(O, Relation::SignedLess) && T.Type == TypeKind::Byte &&
           T.BoundKind == ConstantKind::Zero;
  return tests(O, Relation::SignedLess, Relation::UnsignedLess) &&
         T.Bound == signedAmount(128) &&
         T.BoundKind == ConstantKind::PowerOfTwo &&
         isOneOf(O.on(Side::Pass).Edge, EdgeRole::Forward, EdgeRole::ToLatch);
}

static constexpr Rule Rules[] = {
    {"overflow", overflows, "Checked arithmetic seldom overflows"},
    {"contention", isContended,
     "An atomic update seldom has to wait or to try again"},
    {"allocation-fails", allocationFails, "An allocator seldom returns null"},
    {"library-call-fails", libraryCallFails,
     "A call such as fopen or read seldom fails"},
    {"stderr", writesToStderr, "Code that writes to standard error is rare"},
    {"error-report", reportsError,
     "Short code that calls or prints something named like an error is rare"},
    {"error-code", returnsErrorCode, "A negative constant is seldom returned"},
    {"status-ladder", passesStatusOn,
     "Code that passes on the non-zero status of a call is rare"},
    {"buffer-growth", growsBuffer, "A buffer seldom has to grow"},
    {"one-time-init", initialisesOnce,
     "Code that sets the tested global for good runs once"},
    {"counter", counterComesRound,
     "A counter seldom comes round to a multiple of a large number"},
    {"delimiter", meetsDelimiter,
     "A scanned byte is seldom one given punctuation mark"},
    {"non-ascii", exceedsAscii, "A character is seldom beyond ASCII"},
};

ArrayRef<Rule> layline::rules() { return Rules; }

void layline::applyRules(Evidence &E) {
  for (auto [Index, R] : enumerate(Rules)) {
    for (const Observation *O : {&E.Late, &E.Early}) {
      bool PassIsRare = R.IsRare(*O, Side::Pass);
      bool FailIsRare = !O->isCase() && R.IsRare(*O, Side::Fail);
      if (PassIsRare != FailIsRare) {
        E.Late.Context.Rule = RuleId(Index + 1);
        E.Late.Context.RareSide = PassIsRare ? Side::Pass : Side::Fail;
        return;
      }
    }
  }
}
