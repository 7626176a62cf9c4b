//===- EarlyEvidence.cpp - Evidence from before inlining ------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A note is !{!"features", !"words"}: the bytes of the features in the order of
// Features.def, and the words as little-endian 32-bit numbers.
//
//===----------------------------------------------------------------------===//

#include "layline/Estimate/Features/EarlyEvidence.h"
#include "layline/Estimate/Features/Observer.h"
#include "layline/Support/Eligibility.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/EndianStream.h"

using namespace llvm;
using namespace layline;

/// The name carries the format's version.
static constexpr StringLiteral EvidenceMetadata = "layline.evidence.v1";

/// The features from here on are about switches, or are derived.
static constexpr size_t StoredBytes =
    sizeof(Observation::Pair) * static_cast<size_t>(Feature::Ways);

static MDNode *encode(const Observation &O, LLVMContext &Context) {
  SmallString<128> Words;
  raw_svector_ostream OS(Words);
  support::endian::write_array<Word>(OS, O.Words, endianness::little);
  StringRef Features(reinterpret_cast<const char *>(O.Values.data()),
                     StoredBytes);
  return MDNode::get(Context, {MDString::get(Context, Features),
                               MDString::get(Context, Words)});
}

static Observation decode(const MDNode *Note) {
  Observation O;
  if (!Note || Note->getNumOperands() != 2)
    return O;
  const auto *Features = dyn_cast_or_null<MDString>(Note->getOperand(0));
  const auto *Words = dyn_cast_or_null<MDString>(Note->getOperand(1));
  if (!Features || !Words)
    return O;
  std::memcpy(O.Values.data(), Features->bytes_begin(),
              std::min<size_t>(Features->getLength(), StoredBytes));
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
      // Bitcode that is optimised again keeps its first notes.
      if (!Branch || Branch->isUnconditional() || Branch->hasMetadata(Kind) ||
          !Facts.Dominators.isReachableFromEntry(&BB))
        continue;
      Observation O =
          Observe.twoWay(*Branch, Condition(*Branch->getCondition()));
      Branch->setMetadata(Kind, encode(O, M.getContext()));
    }
  }
}

/// Returns true if Yes still means what it did. The optimiser keeps metadata on
/// a branch that it gives another condition.
static bool stillApplies(const Observation &Then, const Observation &Now) {
  auto Family = [](const Observation &O) {
    auto Kind = static_cast<Relation>(O[Feature::Relation][0]);
    return Kind == Relation::UnsignedLess ? Relation::SignedLess : Kind;
  };
  if (Then[Feature::Choice][1] != 1 || Now[Feature::Choice][1] != 1 ||
      Family(Then) != Family(Now))
    return false;
  // Inlining puts the callee's own test in the place of a test of its result.
  if (Then[Feature::Left][0] == code(Origin::DefinedCall) &&
      !is(Now[Feature::Left][0], Origin::DefinedCall, Origin::Phi))
    return false;
  if (Family(Now) == Relation::Equal)
    return true;

  auto HasConstant = [](const Observation &O) {
    return !is(O[Feature::BoundIs][0], ConstantKind::None);
  };
  // a + 1 > b becomes a >= b, and the strict way is then the other one.
  auto HasOffset = [](const Observation &O) {
    return is(O[Feature::Left][0], Origin::AddConstant) ||
           is(O[Feature::Right][0], Origin::AddConstant);
  };
  return HasConstant(Then) == HasConstant(Now) &&
         (HasConstant(Now) || HasOffset(Then) == HasOffset(Now));
}

Observation layline::earlyEvidence(const Instruction &Branch,
                                   const Observation &Now) {
  Observation Then = decode(Branch.getMetadata(EvidenceMetadata));
  return stillApplies(Then, Now) ? Then : Observation();
}
