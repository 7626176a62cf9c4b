//===- EarlyEvidence.cpp - Evidence from before inlining ------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The metadata is !{!"features", !"words"}: the bytes of the features in the
// order of Features.def, and the words as little-endian 32-bit numbers.
//
//===----------------------------------------------------------------------===//

#include "layline/Estimate/Features/EarlyEvidence.h"
#include "layline/Estimate/Features/Observer.h"
#include "layline/Support/Eligibility.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/EndianStream.h"

using namespace llvm;
using namespace layline;

#define DEBUG_TYPE "layline-estimate"

STATISTIC(NumRecorded, "Number of branches observed before inlining");

/// The name carries the format's version.
static constexpr StringLiteral EvidenceMetadata = "layline.evidence.v1";

/// The features of a case, and the four that follow them, are not stored.
static constexpr size_t StoredBytes =
    Observation::NumFeatures - sizeof(CaseFeatures) - 4;

static MDNode *encode(const Observation &O, LLVMContext &Context) {
  SmallString<128> Words;
  raw_svector_ostream OS(Words);
  support::endian::write_array<Word>(OS, O.Words, endianness::little);
  auto Bytes = O.toBytes();
  StringRef Features = toStringRef(ArrayRef(Bytes).take_front(StoredBytes));
  return MDNode::get(Context, {MDString::get(Context, Features),
                               MDString::get(Context, Words)});
}

static Observation decode(const MDNode *Node) {
  Observation O;
  if (!Node || Node->getNumOperands() != 2)
    return O;
  const auto *Features = dyn_cast_or_null<MDString>(Node->getOperand(0));
  const auto *Words = dyn_cast_or_null<MDString>(Node->getOperand(1));
  if (!Features || !Words)
    return O;
  O = Observation::fromBytes(
      arrayRefFromStringRef(Features->getString()).take_front(StoredBytes));
  for (size_t I = 0; I + sizeof(Word) <= Words->getLength(); I += sizeof(Word))
    O.Words.push_back(support::endian::read32le(Words->bytes_begin() + I));
  return O;
}

void layline::recordEarlyEvidence(Module &M) {
  unsigned Kind = M.getContext().getMDKindID(EvidenceMetadata);
  ModuleFacts Shared(M);
  for (Function &F : make_filter_range(M, mayEstimate)) {
    // Most functions of C++ are one block, and need no analysis.
    if (hasSingleElement(F))
      continue;
    FunctionFacts Facts(F);
    Observer Observe(F, Facts, Shared);
    for (BasicBlock &BB : F) {
      auto *Branch = dyn_cast<BranchInst>(BB.getTerminator());
      // Bitcode that is optimised again keeps its first evidence.
      if (!Branch || Branch->isUnconditional() || Branch->hasMetadata(Kind) ||
          !Facts.Dominators.isReachableFromEntry(&BB))
        continue;
      Observation O =
          Observe.observeTwoWay(*Branch, Condition(*Branch->getCondition()));
      Branch->setMetadata(Kind, encode(O, M.getContext()));
      ++NumRecorded;
    }
  }
}

/// Returns true if the Pass side still means what it did. The optimiser keeps a
/// branch's metadata when it replaces the condition.
static bool stillApplies(const Observation &Early, const Observation &Late) {
  const TestFeatures &Then = Early.Tests[0], &Now = Late.Tests[0];
  auto Family = [](const TestFeatures &T) {
    return T.Kind == Relation::UnsignedLess ? Relation::SignedLess : T.Kind;
  };
  if (Early.Context.NumTests != 1 || Late.Context.NumTests != 1 ||
      Family(Then) != Family(Now))
    return false;
  // Inlining can replace a test of a call's result with the callee's own test.
  if (Then.Left == Origin::DefinedCall &&
      !isOneOf(Now.Left, Origin::DefinedCall, Origin::Phi))
    return false;
  if (Now.Kind == Relation::Equal)
    return true;

  auto HasConstant = [](const TestFeatures &T) {
    return T.BoundKind != ConstantKind::None;
  };
  // Folding a + 1 > b to a >= b moves the strict inequality to the other side.
  auto HasOffset = [](const TestFeatures &T) {
    return isOneOf(Origin::AddConstant, T.Left, T.Right);
  };
  return HasConstant(Then) == HasConstant(Now) &&
         (HasConstant(Now) || HasOffset(Then) == HasOffset(Now));
}

Observation layline::earlyEvidence(const Instruction &Branch,
                                   const Observation &Now) {
  Observation Then = decode(Branch.getMetadata(EvidenceMetadata));
  return stillApplies(Then, Now) ? Then : Observation();
}
