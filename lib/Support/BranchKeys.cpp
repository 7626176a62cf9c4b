//===- BranchKeys.cpp - Names for branches --------------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Support/BranchKeys.h"
#include "layline/Support/Names.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Operator.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace layline;

/// Clang tells equal names apart by a number, which depends on the whole file.
static StringRef withoutNumber(StringRef Name) {
  auto [Stem, Suffix] = Name.rsplit('.');
  return all_of(Suffix, isDigit) ? Stem : Name;
}

namespace {
/// Spells out the expression that a value comes from.
class Describer {
public:
  explicit Describer(const Function &F) {
    for (const Argument &A : F.args())
      for (const User *U : A.users())
        if (const auto *Store = dyn_cast<StoreInst>(U))
          ArgumentIn[Store->getPointerOperand()] = A.getArgNo();
  }

  void describe(const Value &V, raw_ostream &OS, unsigned Depth) const;

private:
  /// The front end keeps each argument in a variable.
  SmallDenseMap<const Value *, unsigned, 8> ArgumentIn;
};
} // namespace

void Describer::describe(const Value &V, raw_ostream &OS,
                         unsigned Depth) const {
  if (const auto *Number = dyn_cast<ConstantInt>(&V)) {
    OS << Number->getValue();
  } else if (const auto *Global = dyn_cast<GlobalValue>(&V)) {
    OS << plainName(withoutNumber(Global->getName()));
  } else if (auto It = ArgumentIn.find(&V); It != ArgumentIn.end()) {
    OS << "argument" << It->second;
  } else if (isa<CastInst>(V)) {
    describe(*cast<User>(V).getOperand(0), OS, Depth);
  } else if (const auto *Op = dyn_cast<Operator>(&V); Op && Depth) {
    OS << Instruction::getOpcodeName(Op->getOpcode());
    if (const auto *Compare = dyn_cast<CmpInst>(Op))
      OS << Compare->getPredicate();
    if (const auto *Field = dyn_cast<GEPOperator>(Op))
      if (auto *Type = dyn_cast<StructType>(Field->getSourceElementType());
          Type && Type->hasName())
        OS << withoutNumber(Type->getName());
    OS << '(';
    for (const Value *Operand : Op->operand_values()) {
      describe(*Operand, OS, Depth - 1);
      OS << ',';
    }
    OS << ')';
  }
}

static bool isHinted(const Value *Condition) {
  if (isa<ICmpInst>(Condition))
    Condition = cast<User>(Condition)->getOperand(0);
  const auto *Call = dyn_cast<IntrinsicInst>(Condition);
  return Call &&
         is_contained({Intrinsic::expect, Intrinsic::expect_with_probability},
                      Call->getIntrinsicID());
}

static bool mayGetWeights(const Instruction &Terminator) {
  return isa<BranchInst, SwitchInst, IndirectBrInst>(Terminator) &&
         Terminator.getNumSuccessors() > 1 &&
         !Terminator.hasMetadata(LLVMContext::MD_prof) &&
         !Terminator.hasMetadata(LLVMContext::MD_unpredictable) &&
         !isHinted(Terminator.getOperand(0));
}

static std::string digitsOf(StringRef Text, unsigned Digits) {
  return utohexstr(xxh3_64bits(Text) >> (64 - 4 * Digits), /*LowerCase=*/true,
                   Digits);
}

static std::string describeTest(const Instruction &Branch,
                                const Describer &Values) {
  constexpr unsigned Depth = 6;
  std::string Text;
  raw_string_ostream OS(Text);
  // Every computed goto of a function leads to one phi.
  if (!isa<IndirectBrInst>(Branch))
    Values.describe(*Branch.getOperand(0), OS, Depth);
  // A new enumerator may have renumbered the others.
  for (unsigned I = 0; I < Branch.getNumSuccessors(); ++I)
    OS << ' ' << successorLabel(Branch, I);
  return Text;
}

static std::string describeSuccessors(const Instruction &Branch,
                                      const Describer &Values) {
  constexpr unsigned Depth = 2;
  std::string Text;
  raw_string_ostream OS(Text);
  for (unsigned I : {0, 1})
    for (const Instruction &Each : *Branch.getSuccessor(I))
      if (isa<CallBase, StoreInst, CmpInst>(Each) &&
          !Each.isLifetimeStartOrEnd())
        Values.describe(Each, OS, Depth);
  return Text;
}

std::vector<KeyedBranch> layline::keyBranches(Function &F) {
  Describer Values(F);
  std::vector<KeyedBranch> Result;
  std::string Previous;
  for (BasicBlock &BB : F) {
    Instruction &Branch = *BB.getTerminator();
    if (!mayGetWeights(Branch))
      continue;
    std::string Test = digitsOf(describeTest(Branch, Values), 6);
    std::string Context =
        digitsOf(Previous + describeSuccessors(Branch, Values), 3);
    Result.push_back({&Branch, (Test + "." + Twine(Context)).str()});
    Previous = Test;
  }
  return Result;
}

std::string layline::successorLabel(const Instruction &Branch,
                                    unsigned Successor) {
  if (isa<BranchInst>(Branch))
    return Successor ? "else" : "";
  const auto *Switch = dyn_cast<SwitchInst>(&Branch);
  if (!Switch)
    return utostr(Successor);
  if (Successor == 0)
    return "default";
  auto Case = SwitchInst::ConstCaseIt::fromSuccessorIndex(Switch, Successor);
  return toString(Case->getCaseValue()->getValue(), /*Radix=*/10,
                  /*Signed=*/true);
}
