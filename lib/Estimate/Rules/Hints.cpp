//===- Hints.cpp - Keep the user's hints alive ----------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Estimate/Rules/Hints.h"
#include "layline/Support/Eligibility.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/IR/ProfDataUtils.h"
#include "llvm/Support/Debug.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace layline;

#define DEBUG_TYPE "layline-estimate"

STATISTIC(NumForwarded, "Number of branches weighted by a hint elsewhere");

static constexpr StringLiteral ExpectedMetadata = "layline.expected";

/// The weights that LLVM gives __builtin_expect.
static constexpr uint32_t LikelyWeight = 2000, UnlikelyWeight = 1;

/// Returns true if LLVM will make weights of \p Expect by itself.
static bool feedsBranch(const Instruction &Expect) {
  return all_of(Expect.users(), [](const User *U) {
    return isa<BranchInst, SwitchInst>(U) ||
           (isa<ICmpInst>(U) && all_of(U->users(), IsaPred<BranchInst>));
  });
}

void layline::noteExpectedValues(Module &M) {
  for (Function &Declaration : M) {
    if (Declaration.getIntrinsicID() != Intrinsic::expect)
      continue;
    for (User *U : Declaration.users()) {
      auto *Expect = dyn_cast<IntrinsicInst>(U);
      if (!Expect || feedsBranch(*Expect))
        continue;
      auto *I = dyn_cast<Instruction>(Expect->getArgOperand(0));
      auto *Likely = dyn_cast<ConstantInt>(Expect->getArgOperand(1));
      // The conversions and negations of !!(x) may not survive, but x will.
      while (I && Likely) {
        I->setMetadata(
            ExpectedMetadata,
            MDNode::get(M.getContext(), ConstantAsMetadata::get(Likely)));
        Instruction *Inner = nullptr;
        if (match(I, m_Not(m_Instruction(Inner))))
          Likely = ConstantInt::get(M.getContext(), ~Likely->getValue());
        else if (match(I, m_ZExtOrSExt(m_Instruction(Inner))))
          Likely = ConstantInt::get(
              M.getContext(),
              Likely->getValue().trunc(Inner->getType()->getIntegerBitWidth()));
        I = Inner && Inner->getParent() == I->getParent() &&
                    Inner->comesBefore(I)
                ? Inner
                : nullptr;
      }
    }
  }
}

/// Returns the index of the successor or arm that a hint on \p I calls likely.
static std::optional<unsigned> hintedIndex(const Instruction &I) {
  uint64_t First, Second;
  if (!isa<BranchInst, SelectInst>(I) ||
      !extractBranchWeights(I, First, Second))
    return std::nullopt;
  if (std::max(First, Second) != LikelyWeight ||
      std::min(First, Second) != UnlikelyWeight)
    return std::nullopt;
  return First < Second;
}

/// Returns the predecessor by which a hinted branch just above \p Join, if
/// there is one, most likely reaches it.
static const BasicBlock *likelyPredecessor(const BasicBlock &Join) {
  if (!Join.hasNPredecessors(2))
    return nullptr;
  auto ForkAbove = [&](const BasicBlock *BB) {
    return BB->getSingleSuccessor() ? BB->getSinglePredecessor() : BB;
  };
  const BasicBlock *Fork = ForkAbove(*pred_begin(&Join));
  if (!Fork || Fork != ForkAbove(*std::next(pred_begin(&Join))))
    return nullptr;
  std::optional<unsigned> Index = hintedIndex(*Fork->getTerminator());
  if (!Index)
    return nullptr;
  const BasicBlock *Next = Fork->getTerminator()->getSuccessor(*Index);
  return Next == &Join ? Fork : Next;
}

namespace {
/// Works out the value that an instruction has when the user's hints hold.
class LikelyValues {
public:
  explicit LikelyValues(unsigned ExpectedKind) : ExpectedKind(ExpectedKind) {}

  Constant *of(Value *V, unsigned Depth = 0);

private:
  Constant *returnedBy(Function &F, unsigned Depth);

  unsigned ExpectedKind;
  DenseMap<const Function *, SmallVector<Value *, 1>> Returned;
};
} // namespace

Constant *LikelyValues::returnedBy(Function &F, unsigned Depth) {
  auto [It, IsNew] = Returned.try_emplace(&F);
  if (IsNew && !F.isInterposable())
    for (BasicBlock &BB : F)
      if (auto *Return = dyn_cast<ReturnInst>(BB.getTerminator()))
        It->second.push_back(Return->getReturnValue());
  return It->second.size() == 1 ? of(It->second[0], Depth) : nullptr;
}

Constant *LikelyValues::of(Value *V, unsigned Depth) {
  constexpr unsigned MaxDepth = 12;
  auto *I = dyn_cast<Instruction>(V);
  if (!I || ++Depth > MaxDepth)
    return nullptr;
  if (const MDNode *Node = I->getMetadata(ExpectedKind))
    return mdconst::extract<Constant>(Node->getOperand(0));

  auto Chosen = [&](Value *Arm) {
    return isa<Constant>(Arm) ? cast<Constant>(Arm) : of(Arm, Depth);
  };
  if (auto *Call = dyn_cast<CallBase>(I))
    return Call->getCalledFunction()
               ? returnedBy(*Call->getCalledFunction(), Depth)
               : nullptr;
  if (auto *Phi = dyn_cast<PHINode>(I)) {
    const BasicBlock *From = likelyPredecessor(*Phi->getParent());
    return From ? Chosen(Phi->getIncomingValueForBlock(From)) : nullptr;
  }
  if (isa<SelectInst>(I)) {
    std::optional<unsigned> Index = hintedIndex(*I);
    return Index ? Chosen(I->getOperand(1 + *Index)) : nullptr;
  }

  if (!isa<CastInst, ICmpInst, BinaryOperator>(I) ||
      !all_of(drop_begin(I->operand_values()), IsaPred<Constant>))
    return nullptr;
  SmallVector<Constant *, 2> Operands = {of(I->getOperand(0), Depth)};
  if (!Operands[0])
    return nullptr;
  if (I->getNumOperands() == 2)
    Operands.push_back(cast<Constant>(I->getOperand(1)));
  return ConstantFoldInstOperands(I, Operands, I->getDataLayout());
}

static bool forwardHint(Instruction &I, LikelyValues &Values) {
  if (!isa<BranchInst, SwitchInst>(I) || I.getNumSuccessors() < 2 ||
      hasBranchWeightMD(I))
    return false;
  auto *Likely = dyn_cast_or_null<ConstantInt>(Values.of(I.getOperand(0)));
  if (!Likely)
    return false;
  auto *Switch = dyn_cast<SwitchInst>(&I);
  SmallVector<uint32_t, 4> Weights(I.getNumSuccessors(), UnlikelyWeight);
  Weights[Switch ? Switch->findCaseValue(Likely)->getSuccessorIndex()
                 : Likely->isZero()] = LikelyWeight;
  setBranchWeights(I, Weights, /*IsExpected=*/true);
  ++NumForwarded;
  LLVM_DEBUG(dbgs() << "Forwarded a hint to" << I << '\n');
  return true;
}

bool layline::forwardHints(Module &M) {
  unsigned ExpectedKind = M.getContext().getMDKindID(ExpectedMetadata);
  LikelyValues Values(ExpectedKind);
  bool Changed = false;
  for (Function &F : M)
    if (mayEstimate(F))
      for (BasicBlock &BB : F)
        Changed |= forwardHint(*BB.getTerminator(), Values);
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      if (I.hasMetadata(ExpectedKind))
        I.setMetadata(ExpectedKind, nullptr);
  return Changed;
}

static constexpr StringLiteral PretendedMetadata = "layline.pretended";

void layline::pretendRare(BranchInst &Branch, const BasicBlock &To) {
  if (hasBranchWeightMD(Branch) ||
      Branch.hasMetadata(LLVMContext::MD_unpredictable))
    return;
  MDBuilder Builder(Branch.getContext());
  Branch.setMetadata(LLVMContext::MD_prof,
                     Branch.getSuccessor(0) == &To
                         ? Builder.createUnlikelyBranchWeights()
                         : Builder.createLikelyBranchWeights());
  Branch.setMetadata(PretendedMetadata, MDNode::get(Branch.getContext(), {}));
}

BasicBlock *layline::pretendedRare(const Instruction &Terminator) {
  uint64_t First = 0, Second = 0;
  if (!isa<BranchInst>(Terminator) ||
      !Terminator.hasMetadata(PretendedMetadata) ||
      !extractBranchWeights(Terminator, First, Second))
    return nullptr;
  return Terminator.getSuccessor(First > Second);
}

void layline::dropPretendedWeights(Module &M) {
  unsigned Kind = M.getContext().getMDKindID(PretendedMetadata);
  for (Function &F : M)
    for (BasicBlock &BB : F)
      if (Instruction *Branch = BB.getTerminator(); Branch->hasMetadata(Kind)) {
        Branch->setMetadata(LLVMContext::MD_prof, nullptr);
        Branch->setMetadata(Kind, nullptr);
      }
}
