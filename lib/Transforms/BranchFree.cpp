//===- BranchFree.cpp - Drop a branch once it proves costly ---------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Once a guarded store is promoted, its branch could be a conditional move, and
// the loop could be vectorised. That is ten times faster if the guard is a coin
// toss, and slower if it is hardly ever true. Only the data can tell, so the
// first turns of the loop are a trial:
//
//   for (; I < N; ++I)             for (; I < N && I < 16 && !Hit; ++I)
//     if (V[I] > 7)                  if (V[I] > 7)
//       Total += V[I];    ==>          Total += V[I], Hit = true;
//                                  if (Hit)
//                                    for (; I < N; ++I)
//                                      Total += V[I] > 7 ? V[I] : 0;
//                                  else
//                                    <the loop as it was>
//
// To go on counting would keep LLVM from unrolling the loop with the branch.
//
// The flat copy does what the loop does, by Flatten.h. Either copy takes over
// on the back edge, with the values that the next iteration would have had. So
// no guard is evaluated twice, which under -ffast-math can give two answers.
//
//===----------------------------------------------------------------------===//

#include "Flatten.h"
#include "LoopCopy.h"
#include "layline/Estimate/Rules/Hints.h"
#include "layline/Transforms/LoopTransforms.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace layline;

static constexpr unsigned TrialTurns = 16;
/// The updates in a trial for which the flat copy pays, if each of its turns
/// waits for a cycle, or for several.
static constexpr unsigned QuickUpdates = 1, SlowUpdates = 5;

/// Returns the blocks that held a promoted store.
static SmallVector<BasicBlock *, 2> findUpdates(const Loop &L) {
  SmallVector<BasicBlock *, 2> Updates;
  if (L.isInnermost())
    for (BasicBlock *BB : L.blocks())
      if (BasicBlock *Update = pretendedRare(*BB->getTerminator());
          Update && L.contains(Update) && Update != L.getLoopLatch() &&
          Update != L.getHeader() && !is_contained(Updates, Update))
        Updates.push_back(Update);
  return Updates;
}

/// Returns true if each value that \p Updates carry round \p L takes a cycle.
static bool areQuick(ArrayRef<BasicBlock *> Updates, const Loop &L) {
  auto IsSlow = [&](const User *U) {
    const auto &I = *cast<Instruction>(U);
    // A guard that reads the value has to wait for it too.
    if (isa<CmpInst>(I))
      return L.contains(&I);
    return is_contained(Updates, I.getParent()) &&
           (isa<LoadInst>(I) || I.getOpcode() == Instruction::Mul ||
            I.isIntDivRem());
  };
  return none_of(L.getHeader()->phis(), [&](const PHINode &Phi) {
    return isa<PHINode>(Phi.getIncomingValueForBlock(L.getLoopLatch())) &&
           (Phi.getType()->isFloatingPointTy() || any_of(Phi.users(), IsSlow));
  });
}

/// Returns the bits that \p Update sets in \p Phi, if nothing else changes it.
/// The flag of a promoted store is such a phi.
static Constant *flagSetBy(BasicBlock &Update, PHINode &Phi, const Loop &L) {
  auto *Next =
      dyn_cast<PHINode>(Phi.getIncomingValueForBlock(L.getLoopLatch()));
  Constant *Bits = nullptr;
  if (!Next || Next->getParent() != Update.getSingleSuccessor())
    return nullptr;
  Value *Set = Next->getIncomingValueForBlock(&Update);
  return match(Set, m_Or(m_Specific(&Phi), m_ImmConstant(Bits))) &&
                 all_of(Next->incoming_values(),
                        [&](Value *V) { return V == Set || V == &Phi; })
             ? Bits
             : nullptr;
}

static BasicBlock *apply(Loop &L, ArrayRef<BasicBlock *> Updates,
                         FunctionAnalysisManager &FAM) {
  Function &F = *L.getHeader()->getParent();
  DominatorTree &Dominators = FAM.getResult<DominatorTreeAnalysis>(F);
  bool IsQuick = areQuick(Updates, L);
  SmallPtrSet<PHINode *, 4> Counters = countersOf(L, FAM);
  LoopCopy Plain(L, FAM), Flat(L, FAM);
  keepSmall(L);
  BasicBlock *Header = L.getHeader(), *Latch = L.getLoopLatch();
  BasicBlock *After = Latch->getNextNode();
  BasicBlock *Trial = BasicBlock::Create(F.getContext(), "trial", &F, After),
             *Verdict = BasicBlock::Create(F.getContext(), "tried", &F, After);
  IRBuilder<> B(Verdict);
  for (PHINode &Phi : Header->phis()) {
    Value *Next = Phi.getIncomingValueForBlock(Latch);
    if (Counters.contains(&Phi))
      Next = hide(Next, B);
    for (LoopCopy *Each : {&Plain, &Flat})
      (*Each)[&Phi]->setIncomingValueForBlock(Each->Copy->getLoopPreheader(),
                                              Next);
    // The flat copy is entered only after an update, so it need not note that
    // it has made one. A flag would be half of its work.
    if (Constant *Bits =
            Updates.size() == 1 ? flagSetBy(*Updates.front(), Phi, L) : nullptr)
      Flat[&Phi]->replaceAllUsesWith(B.CreateOr(Next, Bits));
  }
  flatten(*Flat.Copy, Dominators, FAM.getResult<LoopAnalysis>(F));

  B.SetInsertPoint(&F.getEntryBlock().front());
  Type *Count = B.getInt32Ty();
  AllocaInst *TurnsLeft = B.CreateAlloca(Count, nullptr, "turns"),
             *UpdatesLeft = B.CreateAlloca(Count, nullptr, "updates");
  B.SetInsertPoint(L.getLoopPreheader()->getTerminator());
  B.CreateStore(B.getInt32(TrialTurns), TurnsLeft);
  B.CreateStore(B.getInt32(IsQuick ? QuickUpdates : SlowUpdates), UpdatesLeft);
  auto CountsDownToZero = [&](AllocaInst *Counter) {
    Value *Left = B.CreateSub(B.CreateLoad(Count, Counter), B.getInt32(1));
    B.CreateStore(Left, Counter);
    return B.CreateIsNull(Left);
  };
  // Enough updates make this turn the trial's last.
  for (BasicBlock *Update : Updates) {
    B.SetInsertPoint(Update->getTerminator());
    Value *IsEnough = CountsDownToZero(UpdatesLeft);
    B.CreateStore(B.CreateSelect(IsQuick ? B.getTrue() : IsEnough,
                                 B.getInt32(1), B.CreateLoad(Count, TurnsLeft)),
                  TurnsLeft);
  }

  Latch->getTerminator()->replaceSuccessorWith(Header, Trial);
  Header->replacePhiUsesWith(Latch, Trial);
  B.SetInsertPoint(Trial);
  B.CreateCondBr(CountsDownToZero(TurnsLeft), Verdict, Header,
                 MDBuilder(F.getContext()).createBranchWeights(1, TrialTurns))
      ->copyMetadata(*Latch->getTerminator(), LLVMContext::MD_loop);
  B.SetInsertPoint(Verdict);
  B.CreateCondBr(
      B.CreateICmpSLE(B.CreateLoad(Count, UpdatesLeft), B.getInt32(0)),
      Flat.Copy->getLoopPreheader(), Plain.Copy->getLoopPreheader());
  Dominators.recalculate(F);
  PromoteMemToReg({TurnsLeft, UpdatesLeft}, Dominators);
  return nullptr;
}

static Expected<LoopPlan> plan(Loop &L, FunctionAnalysisManager &FAM) {
  Function &F = *L.getHeader()->getParent();
  SmallVector<BasicBlock *, 2> Updates = findUpdates(L);
  if (Updates.empty())
    return LoopPlan();
  if (std::optional<StringRef> Obstacle = whyNotSimple(L))
    return createStringError(*Obstacle);
  if (!canFlatten(L, FAM.getResult<DominatorTreeAnalysis>(F),
                  FAM.getResult<LoopAnalysis>(F)))
    return createStringError(
        "its guarded code is slow, has an effect, or leaves the loop");
  // The trial is a copy, and the flat one is mostly vectorised.
  return LoopPlan{3 * codeSize(L),
                  [&, Updates] { return apply(L, Updates, FAM); }};
}

const LoopTransform layline::BranchFree = {
    "added a version without branches, for frequent updates, to",
    "add a version without branches to", plan};
