//===- EarlyEvidence.cpp - Evidence from before inlining ------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The metadata is !{!"bytes"}: the features in the order of Features.def, less
// any zeros at the end. Version 1 has the same bytes, and then a second operand
// that is not used.
//
//===----------------------------------------------------------------------===//

#include "layline/Estimate/Features/EarlyEvidence.h"
#include "layline/Estimate/Features/Observer.h"
#include "layline/Support/Eligibility.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace layline;

#define DEBUG_TYPE "layline-estimate"

STATISTIC(NumRecorded, "Number of branches observed before inlining");

static constexpr StringLiteral EvidenceV1 = "layline.evidence.v1";
static constexpr StringLiteral EvidenceV2 = "layline.evidence.v2";

static MDNode *encode(const Observation &O, LLVMContext &Context) {
  auto Bytes = O.toBytes();
  StringRef Text = toStringRef(ArrayRef<uint8_t>(Bytes)).rtrim('\0');
  return MDNode::get(Context, MDString::get(Context, Text));
}

static Observation decode(const MDNode *Node) {
  if (Node && Node->getNumOperands() > 0)
    if (const auto *Text = dyn_cast_or_null<MDString>(Node->getOperand(0)))
      return Observation::fromBytes(arrayRefFromStringRef(Text->getString()));
  return {};
}

static MDNode *findEvidence(const Instruction &Branch) {
  MDNode *Node = Branch.getMetadata(EvidenceV2);
  return Node ? Node : Branch.getMetadata(EvidenceV1);
}

void layline::recordEarlyEvidence(Module &M) {
  unsigned Kind = M.getContext().getMDKindID(EvidenceV2);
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
      if (!Branch || Branch->isUnconditional() || findEvidence(*Branch) ||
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
  Observation Then = decode(findEvidence(Branch));
  return stillApplies(Then, Now) ? Then : Observation();
}

void layline::copyEarlyEvidence(const Instruction &From, Instruction &To) {
  To.setMetadata(EvidenceV2, findEvidence(From));
}
