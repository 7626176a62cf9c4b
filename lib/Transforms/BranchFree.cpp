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
//   for (; I < N; ++I)             for (; I < N && I < 32; ++I)
//     if (V[I] > 7)                  if (V[I] > 7)
//       Total += V[I];    ==>          goto Flat;
//                                  <the loop as it was>
//                                  ...
//                                Flat:
//                                  for (; I < N; ++I)
//                                    Total += V[I] > 7 ? V[I] : 0;
//
// To go on counting would keep LLVM from unrolling the loop with the branch.
//
// The flat copy does what the loop does, by Flatten.h. It takes over at the
// start of an iteration that has had no effect yet, so to repeat that cannot be
// observed.
//
//===----------------------------------------------------------------------===//

#include "Flatten.h"
#include "LoopCopy.h"
#include "layline/Estimate/Rules/Hints.h"
#include "layline/Transforms/LoopTransforms.h"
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

static constexpr unsigned TrialTurns = 32;
/// The updates in a trial for which the flat copy pays, if each of its turns
/// waits for a cycle, or for several.
static constexpr unsigned QuickUpdates = 1, SlowUpdates = 7;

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
  // The trial is a copy, and the flat one is mostly vectorised.
  return 3 * codeSize(L);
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

/// Returns true if \p Phi is a counter that fills a register.
static bool isCounter(PHINode &Phi, ScalarEvolution &SE) {
  const DataLayout &DL = Phi.getDataLayout();
  return SE.isSCEVable(Phi.getType()) &&
         DL.getTypeSizeInBits(Phi.getType()) == DL.getPointerSizeInBits() &&
         isa<SCEVAddRecExpr>(SE.getSCEV(&Phi));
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
  SmallPtrSet<PHINode *, 4> Counters;
  for (PHINode &Phi : L.getHeader()->phis())
    if (isCounter(Phi, FAM.getResult<ScalarEvolutionAnalysis>(F)))
      Counters.insert(&Phi);
  LoopCopy Plain(L, FAM), Flat(L, FAM);
  keepSmall(L);
  flatten(*Flat.Copy, Dominators, FAM.getResult<LoopAnalysis>(F));

  IRBuilder<> B(&F.getEntryBlock().front());
  AllocaInst *Turns = B.CreateAlloca(B.getInt32Ty(), nullptr, "turns"),
             *Due = B.CreateAlloca(B.getInt32Ty(), nullptr, "due");
  B.SetInsertPoint(L.getLoopPreheader()->getTerminator());
  B.CreateStore(B.getInt32(TrialTurns), Turns);
  B.CreateStore(B.getInt32(IsQuick ? QuickUpdates : SlowUpdates), Due);
  auto CountDown = [&](AllocaInst *Count, BasicBlock *Then, BasicBlock *Else,
                       unsigned Odds) {
    Value *Left =
        B.CreateSub(B.CreateLoad(B.getInt32Ty(), Count), B.getInt32(1));
    B.CreateStore(Left, Count);
    B.CreateCondBr(B.CreateIsNull(Left), Then, Else,
                   MDBuilder(F.getContext()).createBranchWeights(1, Odds));
  };

  BasicBlock *Header = L.getHeader(), *Latch = L.getLoopLatch(),
             *Resume = Plain.Copy->getLoopPreheader();
  BasicBlock *Trial =
      BasicBlock::Create(F.getContext(), "trial", &F, Latch->getNextNode());
  Latch->getTerminator()->replaceSuccessorWith(Header, Trial);
  Header->replacePhiUsesWith(Latch, Trial);
  for (PHINode &Phi : Header->phis())
    Plain[&Phi]->setIncomingValueForBlock(Resume,
                                          Phi.getIncomingValueForBlock(Trial));
  B.SetInsertPoint(Trial);
  CountDown(Turns, Resume, Header, TrialTurns - 1);
  B.GetInsertBlock()->getTerminator()->copyMetadata(*Latch->getTerminator(),
                                                    LLVMContext::MD_loop);

  BasicBlock *Restart = Flat.Copy->getHeader();
  for (BasicBlock *Update : Updates) {
    BasicBlock *Rest = Update->splitBasicBlock(Update->getFirstNonPHIIt());
    BasicBlock *Leave =
        BasicBlock::Create(F.getContext(), "leave", &F, Restart);
    Update->getTerminator()->eraseFromParent();
    B.SetInsertPoint(Update);
    CountDown(Due, Leave, Rest, 3);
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
