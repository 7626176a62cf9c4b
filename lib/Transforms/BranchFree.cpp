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
// loop counts its updates, and moves to a copy without branches if they are
// many:
//
//   for (; I < N; ++I)             for (; I < N; ++I)
//     if (V[I] > 7)                  if (V[I] > 7) {
//       Total += V[I];    ==>          if ((Due += 32) > I) break;
//                                      Total += V[I];
//                                    }
//                                  for (; I < N; ++I)
//                                    Total += V[I] > 7 ? V[I] : 0;
//
// So the branch is kept only while its mispredictions cost less than the copy
// would.
//
// The copy does what the loop does, by Flatten.h. It takes over at the start of
// an iteration that has had no effect yet, so to repeat that cannot be
// observed.
//
//===----------------------------------------------------------------------===//

#include "Flatten.h"
#include "LoopCopy.h"
#include "layline/Estimate/Rules/Hints.h"
#include "layline/Transforms/LoopTransforms.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace layline;

/// The turns in which the copy loses what one misprediction costs, if each of
/// its turns waits for a cycle, or for several.
static constexpr int64_t QuickTurns = 32, SlowTurns = 5;

/// Returns the blocks that held a promoted store, and that an iteration reaches
/// before it has had any effect.
static SmallVector<BasicBlock *, 2> findUpdates(const Loop &L) {
  SmallVector<BasicBlock *, 2> Updates;
  // In a loop that can be flattened, only the blocks that always run have
  // effects, and all others lie between two of those.
  SmallSetVector<BasicBlock *, 8> Reached;
  Reached.insert(L.getHeader());
  for (size_t I = 0; I < Reached.size(); ++I) {
    BasicBlock *BB = Reached[I];
    if (BB == L.getLoopLatch() ||
        any_of(*BB, [](auto &Each) { return Each.mayHaveSideEffects(); }))
      continue;
    if (BasicBlock *Update = pretendedRare(*BB->getTerminator());
        Update && !is_contained(Updates, Update) && Update != L.getLoopLatch())
      Updates.push_back(Update);
    Reached.insert_range(make_filter_range(
        successors(BB), [&](auto *To) { return L.contains(To); }));
  }
  return Updates;
}

/// Returns true if each value that \p Updates carry round \p L takes a cycle.
static bool areQuick(ArrayRef<BasicBlock *> Updates, const Loop &L) {
  auto IsQuick = [](const Instruction &I) {
    return !I.getType()->isFloatingPointTy() && !isa<LoadInst>(I) &&
           I.getOpcode() != Instruction::Mul && !I.isIntDivRem();
  };
  for (const PHINode &Phi : L.getHeader()->phis())
    if (isa<PHINode>(Phi.getIncomingValueForBlock(L.getLoopLatch())))
      for (const User *U : Phi.users())
        if (is_contained(Updates, cast<Instruction>(U)->getParent()) &&
            !IsQuick(*cast<Instruction>(U)))
          return false;
  return true;
}

static Expected<unsigned> cost(Loop &L, FunctionAnalysisManager &FAM) {
  Function &F = *L.getHeader()->getParent();
  if (findUpdates(L).empty())
    return 0;
  if (std::optional<StringRef> Obstacle = whyNotSimple(L))
    return createStringError(*Obstacle);
  if (!canFlatten(L, FAM.getResult<DominatorTreeAnalysis>(F),
                  FAM.getResult<LoopAnalysis>(F)))
    return createStringError(
        "its guarded code is slow, has an effect, or leaves the loop");
  // The copy is mostly vectorised, where the original no longer is unrolled.
  constexpr unsigned Counting = 10;
  return 2 * codeSize(L) + Counting;
}

/// Returns the bits that \p Update sets in \p Phi, if \p L does nothing else
/// with it. The flag of a promoted store is such a phi.
static Constant *flagSetBy(BasicBlock &Update, PHINode &Phi, const Loop &L) {
  auto *Next =
      dyn_cast<PHINode>(Phi.getIncomingValueForBlock(L.getLoopLatch()));
  Constant *Bits = nullptr;
  if (!Next || Next->getParent() != Update.getSingleSuccessor())
    return nullptr;
  Value *Set = Next->getIncomingValueForBlock(&Update);
  if (!match(Set, m_Or(m_Specific(&Phi), m_ImmConstant(Bits))) ||
      cast<Instruction>(Set)->hasPoisonGeneratingFlags() ||
      !all_of(Next->incoming_values(),
              [&](Value *V) { return V == Set || V == &Phi; }))
    return nullptr;
  // No other code of the loop may see the bits come early.
  for (const Value *V : std::array<Value *, 3>{&Phi, Set, Next})
    for (const User *U : V->users())
      if (U != &Phi && U != Set && U != Next &&
          L.contains(cast<Instruction>(U)))
        return nullptr;
  return all_of(Phi.users(), [&](User *U) { return U == Set || U == Next; })
             ? Bits
             : nullptr;
}

/// Returns \p V, in a way that ScalarEvolution cannot see through. Otherwise
/// the loop would get a counter of its own for each sum that the copy starts
/// with.
static Value *hide(Value *V, IRBuilder<> &B) {
  auto *Type =
      FunctionType::get(V->getType(), V->getType(), /*isVarArg=*/false);
  CallInst *Same = B.CreateCall(
      InlineAsm::get(Type, "", "=r,0", /*hasSideEffects=*/false), V);
  Same->setDoesNotAccessMemory();
  Same->setDoesNotThrow();
  Same->addFnAttr(Attribute::WillReturn);
  return Same;
}

/// Returns the step of \p Phi, if it goes up by a constant and fills a
/// register.
static std::optional<uint64_t> stepOf(PHINode &Phi, ScalarEvolution &SE) {
  const DataLayout &DL = Phi.getDataLayout();
  if (!SE.isSCEVable(Phi.getType()) ||
      DL.getTypeSizeInBits(Phi.getType()) != DL.getPointerSizeInBits())
    return std::nullopt;
  const auto *Counter = dyn_cast<SCEVAddRecExpr>(SE.getSCEV(&Phi));
  const auto *Step =
      Counter ? dyn_cast<SCEVConstant>(Counter->getStepRecurrence(SE))
              : nullptr;
  return Step && Step->getAPInt().isStrictlyPositive()
             ? std::optional(Step->getAPInt().getZExtValue())
             : std::nullopt;
}

static Expected<BasicBlock *> apply(Loop &L, FunctionAnalysisManager &FAM) {
  Function &F = *L.getHeader()->getParent();
  DominatorTree &Dominators = FAM.getResult<DominatorTreeAnalysis>(F);
  SmallVector<BasicBlock *, 2> Updates = findUpdates(L);
  bool IsQuick = areQuick(Updates, L);
  // The copy is entered only for an update, so it need not note that it has
  // made one. A flag would be half of its work.
  SmallDenseMap<PHINode *, Constant *, 4> Flags;
  for (PHINode &Phi : L.getHeader()->phis())
    if (Updates.size() == 1)
      Flags[&Phi] = flagSetBy(*Updates.front(), Phi, L);
  MapVector<PHINode *, uint64_t> Counters;
  for (PHINode &Phi : L.getHeader()->phis())
    if (auto Step = stepOf(Phi, FAM.getResult<ScalarEvolutionAnalysis>(F)))
      Counters[&Phi] = *Step;
  LoopCopy Flat(L, FAM);
  flatten(*Flat.Copy, Dominators, FAM.getResult<LoopAnalysis>(F));

  // The turns are told by a counter that the loop has, if it has one. The sums
  // may wrap around, since either version does the same.
  IRBuilder<> B(&F.getEntryBlock().front());
  IntegerType *Word = F.getDataLayout().getIntPtrType(F.getContext());
  AllocaInst *Turns = B.CreateAlloca(Word, nullptr, "turns"),
             *Due = B.CreateAlloca(Word, nullptr, "due");
  auto Add = [&](AllocaInst *To, uint64_t Amount) {
    B.CreateStore(B.CreateAdd(B.CreateLoad(Word, To),
                              ConstantInt::get(Word, Amount, /*IsSigned=*/false,
                                               /*ImplicitTrunc=*/true)),
                  To);
  };
  PHINode *Clock = Counters.empty() ? nullptr : Counters.front().first;
  uint64_t Price =
      (IsQuick ? QuickTurns : SlowTurns) * (Clock ? Counters[Clock] : 1);
  BasicBlock *Preheader = L.getLoopPreheader();
  B.SetInsertPoint(Preheader->getTerminator());
  B.CreateStore(ConstantInt::get(Word, 0), Turns);
  B.CreateStore(Clock ? B.CreateBitOrPointerCast(
                            Clock->getIncomingValueForBlock(Preheader), Word)
                      : ConstantInt::get(Word, 0),
                Due);
  // With slow updates, a short loop would lose too much by one early update.
  Add(Due, IsQuick ? 0 : -2 * Price);
  B.SetInsertPoint(L.getLoopLatch()->getTerminator());
  Add(Turns, 1);

  BasicBlock *Restart = Flat.Copy->getHeader();
  for (BasicBlock *Update : Updates) {
    BasicBlock *Rest = Update->splitBasicBlock(Update->getFirstNonPHIIt());
    BasicBlock *Leave =
        BasicBlock::Create(F.getContext(), "leave", &F, Restart);
    Update->getTerminator()->eraseFromParent();
    B.SetInsertPoint(Update);
    Add(Due, Price);
    Value *Now = Clock ? B.CreateBitOrPointerCast(hide(Clock, B), Word)
                       : B.CreateLoad(Word, Turns);
    B.CreateCondBr(B.CreateICmpSGT(B.CreateLoad(Word, Due), Now), Leave, Rest,
                   MDBuilder(F.getContext()).createBranchWeights(1, 3));
    B.SetInsertPoint(Leave);
    for (PHINode &Phi : L.getHeader()->phis()) {
      Flat[&Phi]->addIncoming(Counters.contains(&Phi) ? hide(&Phi, B) : &Phi,
                              Leave);
      if (Constant *Bits = Flags.lookup(&Phi))
        Flat[&Phi]->replaceAllUsesWith(B.CreateOr(&Phi, Bits));
    }
    B.CreateBr(Restart);
  }
  Dominators.recalculate(F);
  PromoteMemToReg({Turns, Due}, Dominators);
  return nullptr;
}

const LoopTransform layline::BranchFree = {
    "added a version without branches, for frequent updates, to",
    "add a version without branches to", cost, apply};
