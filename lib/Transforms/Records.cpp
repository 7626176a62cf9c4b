//===- Records.cpp - Skip the turns that set no record --------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Few items of a long list are the best so far. LLVM still makes the update a
// chain of conditional moves, which every turn waits for. A branch is faster,
// but several times slower on a short list or on noisy, rising data. So the
// loop stays as it is, and now and then tries a copy that only looks for a
// record:
//
//   for (; I < N; ++I)                 while (I < N) {
//     if (V[I] > Best)        ==>        <192 turns of the loop>
//       Best = V[I], Where = I;          while (I < N && V[I] <= Best) ++I;
//                                      }
//
// At worst, that is one misprediction in 192 turns. They are counted by
// lowering the loop's own bound, since one more counter would slow each turn.
//
// The copy is the loop, with what follows from the guard folded. An iteration
// in which the guard holds has no effect, by evaluate(), and the code up to the
// guard is common to all iterations. So the original can begin again with the
// iteration in which the guard fails.
//
//===----------------------------------------------------------------------===//

#include "LoopCopy.h"
#include "layline/Transforms/LoopTransforms.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/InstructionSimplify.h"
#include "llvm/Analysis/LoopIterator.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/LoopSimplify.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"
#include "llvm/Transforms/Utils/UnrollLoop.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace layline;

/// The turns of the original loop between two tries of the copy.
static constexpr unsigned Pause = 192;
static constexpr unsigned UnrollCount = 4;

namespace {
/// Says that `Item Relation Record` holds.
struct Guard {
  CmpInst::Predicate Relation;
  Value *Item;
  PHINode *Record;
};

/// What the instructions of the loop come to in an iteration that passes a
/// guard.
using Outcome = SmallMapVector<Value *, Value *, 16>;

/// The test of the latch: the loop goes on while `Next Relation End`.
struct Bound {
  ICmpInst::Predicate Relation;
  PHINode *Counter;
  Value *Next, *End;
  APInt Step;
};

/// A search for the best item.
struct Search {
  Guard Test;
  Outcome Known;
  /// The phis of the header that such an iteration leaves as they are.
  SmallVector<PHINode *, 4> State;
};
} // namespace

/// Returns what \p G says of `Left Relation Right`.
static std::optional<bool> implied(const Guard &G, CmpInst::Predicate Relation,
                                   const Value *Left, const Value *Right) {
  if (Left == G.Record && Right == G.Item)
    Relation = CmpInst::getSwappedPredicate(Relation);
  else if (Left != G.Item || Right != G.Record)
    return std::nullopt;
  if (CmpInst::isIntPredicate(Relation))
    return ICmpInst::isImpliedByMatchingCmp(G.Relation, Relation);
  // Such a predicate is a set of: less, equal, greater and unordered.
  unsigned Both = G.Relation & Relation;
  return Both == G.Relation || !Both ? std::optional(Both != 0) : std::nullopt;
}

/// Returns what \p I comes to under \p G, given its \p Operands, or null.
static Value *fold(Instruction &I, ArrayRef<Value *> Operands, const Guard &G) {
  if (auto *Test = dyn_cast<CmpInst>(&I))
    if (auto Holds = implied(G, Test->getPredicate(), Operands[0], Operands[1]))
      return ConstantInt::getBool(I.getType(), *Holds);
  if (auto *Pick = dyn_cast<MinMaxIntrinsic>(&I))
    for (unsigned Side : {0, 1})
      if (implied(G, CmpInst::getNonStrictPredicate(Pick->getPredicate()),
                  Operands[Side], Operands[1 - Side]) == true)
        return Operands[Side];
  return simplifyInstructionWithOperands(
      &I, Operands, SimplifyQuery(I.getDataLayout()).getWithoutUndef());
}

/// Returns nothing if an iteration that passes \p G may have an effect.
static std::optional<Outcome> evaluate(Loop &L, LoopBlocksRPO &Blocks,
                                       const Guard &G) {
  Outcome Known;
  auto ValueOf = [&](Value *V) { return Known.contains(V) ? Known[V] : V; };
  SmallPtrSet<BasicBlock *, 8> Done;
  SmallDenseSet<std::pair<BasicBlock *, BasicBlock *>, 8> Edges;
  for (BasicBlock *BB : Blocks) {
    auto IsTaken = [&](BasicBlock *From) { return Edges.contains({From, BB}); };
    bool IsHeader = BB == L.getHeader();
    // A cycle within the loop would bring a block before its predecessor.
    if (!IsHeader && !all_of(predecessors(BB),
                             [&](auto *From) { return Done.contains(From); }))
      return std::nullopt;
    Done.insert(BB);
    if (!IsHeader && none_of(predecessors(BB), IsTaken))
      continue;
    for (Instruction &I : *BB) {
      if (I.mayHaveSideEffects())
        return std::nullopt;
      SmallVector<Value *, 4> Operands;
      auto *Phi = dyn_cast<PHINode>(&I);
      for (Use &U : I.operands())
        if (!Phi || IsTaken(Phi->getIncomingBlock(U)))
          Operands.push_back(ValueOf(U));
      if (I.isTerminator() || Operands.empty())
        continue;
      if (Value *V = !Phi                  ? fold(I, Operands, G)
                     : all_equal(Operands) ? Operands[0]
                                           : nullptr)
        Known[&I] = V;
    }
    auto *Branch = dyn_cast<BranchInst>(BB->getTerminator());
    auto *Way = Branch && Branch->isConditional()
                    ? dyn_cast<ConstantInt>(ValueOf(Branch->getCondition()))
                    : nullptr;
    for (BasicBlock *To : successors(BB))
      if (!Way || To == Branch->getSuccessor(Way->isZero()))
        Edges.insert({BB, To});
  }
  return Known;
}

/// Returns true if \p Record may become \p Item through a conditional move.
static bool mayMove(Value *Item, PHINode &Record, const Loop &L) {
  SmallSetVector<Value *, 8> Sources;
  Sources.insert(Record.getIncomingValueForBlock(L.getLoopLatch()));
  bool HasMove = false;
  for (size_t I = 0; I < Sources.size(); ++I) {
    auto *Choice = dyn_cast<Instruction>(Sources[I]);
    if (!isa_and_nonnull<PHINode, SelectInst, MinMaxIntrinsic>(Choice) ||
        Choice == Item || !L.contains(Choice) ||
        (isa<PHINode>(Choice) && Choice->getParent() == L.getHeader()))
      continue;
    // The user's hint outranks ours.
    if (Choice->hasMetadata(LLVMContext::MD_unpredictable) ||
        Choice->hasMetadata(LLVMContext::MD_prof))
      return false;
    HasMove |= !isa<PHINode>(Choice);
    Sources.insert_range(Choice->operand_values());
  }
  return HasMove && Sources.contains(Item);
}

static SmallVector<Guard, 4> guessGuards(Loop &L, ArrayRef<PHINode *> State,
                                         const DominatorTree &Dominators) {
  SmallVector<Guard, 4> Guards;
  for (PHINode *Record : State)
    for (BasicBlock *BB : L.blocks())
      for (Instruction &I : *BB) {
        auto *Test = dyn_cast<CmpInst>(&I);
        if (!Test || !is_contained(Test->operands(), Record) ||
            Test->isEquality() || Test->getType()->isVectorTy())
          continue;
        bool IsSwapped = Test->getOperand(0) == Record;
        auto *Item = dyn_cast<Instruction>(Test->getOperand(IsSwapped));
        if (!Item || !L.contains(Item) || isa<PHINode>(Item) ||
            !Dominators.dominates(Item->getParent(), L.getLoopLatch()) ||
            !mayMove(Item, *Record, L))
          continue;
        auto Asked =
            IsSwapped ? Test->getSwappedPredicate() : Test->getPredicate();
        for (auto Relation : {CmpInst::getInversePredicate(Asked), Asked}) {
          Guards.push_back({Relation, Item, Record});
          // A tie may be counted.
          Guards.push_back(
              {CmpInst::getStrictPredicate(Relation), Item, Record});
        }
      }
  return Guards;
}

static std::optional<Bound> findBound(const Loop &L) {
  ICmpInst *Test = L.getLatchCmpInst();
  BasicBlock *Latch = L.getLoopLatch();
  if (!Test || !L.isLoopExiting(Latch))
    return std::nullopt;
  bool IsSwapped = L.isLoopInvariant(Test->getOperand(0));
  Value *Next = Test->getOperand(IsSwapped),
        *End = Test->getOperand(!IsSwapped);
  auto Relation =
      IsSwapped ? Test->getSwappedPredicate() : Test->getPredicate();
  if (Latch->getTerminator()->getSuccessor(0) != L.getHeader())
    Relation = ICmpInst::getInversePredicate(Relation);

  const DataLayout &DL = Latch->getDataLayout();
  Value *From = nullptr;
  const APInt *Added = nullptr;
  APInt Step;
  if (match(Next, m_Add(m_Value(From), m_APInt(Added)))) {
    Step = *Added;
  } else if (auto *Ahead = dyn_cast<GEPOperator>(Next)) {
    Step = APInt(DL.getIndexTypeSizeInBits(Next->getType()), 0);
    if (Ahead->accumulateConstantOffset(DL, Step))
      From = Ahead->getPointerOperand();
  }
  auto *Counter = dyn_cast_or_null<PHINode>(From);
  if (!Counter || Counter->getParent() != L.getHeader() ||
      Counter->getIncomingValueForBlock(Latch) != Next ||
      !L.isLoopInvariant(End) || Relation == ICmpInst::ICMP_EQ ||
      // A pause must not take the counter all the way round.
      Step.getSignificantBits() + Log2_32_Ceil(Pause) >= Step.getBitWidth())
    return std::nullopt;
  return Bound{Relation, Counter, Next, End, Step};
}

/// Returns a bound that ends the loop a pause after \p Start, and never later
/// than its own bound does.
static Value *lowerBound(const Bound &Until, Value *Start, IRBuilder<> &B) {
  Value *Ahead = B.getInt(Until.Step * Pause);
  Value *Early = Start->getType()->isPointerTy() ? B.CreatePtrAdd(Start, Ahead)
                                                 : B.CreateAdd(Start, Ahead);
  if (Until.Relation != ICmpInst::ICMP_NE)
    return B.CreateSelect(B.CreateICmp(Until.Relation, Early, Until.End), Early,
                          Until.End);
  Value *Low = B.CreatePtrToInt(Start, Ahead->getType()),
        *High = B.CreatePtrToInt(Until.End, Ahead->getType());
  if (Until.Step.isNegative())
    std::swap(Low, High);
  Value *Left = B.CreateSub(High, Low);
  return B.CreateSelect(
      B.CreateICmpUGT(Left, B.getInt(Until.Step.abs() * Pause)), Early,
      Until.End);
}

static std::optional<Search> findSearch(Loop &L, FunctionAnalysisManager &FAM) {
  // Each guard that is guessed takes a walk over the loop.
  constexpr unsigned MaxSize = 200;
  if (!L.isInnermost() || !L.getLoopLatch() || codeSize(L) > MaxSize)
    return std::nullopt;
  Function &F = *L.getHeader()->getParent();
  // Counters and pointers go on in the copy too.
  SmallVector<PHINode *, 4> State;
  for (PHINode &Phi : L.getHeader()->phis())
    if (auto *Next = Phi.getIncomingValueForBlock(L.getLoopLatch());
        !isa<LoadInst>(Next) &&
        !(isa<BinaryOperator, GetElementPtrInst>(Next) &&
          cast<User>(Next)->getOperand(0) == &Phi &&
          all_of(drop_begin(cast<User>(Next)->operand_values()),
                 [&](Value *V) { return L.isLoopInvariant(V); })))
      State.push_back(&Phi);
  // The vectoriser does better with a plain minimum or maximum.
  if (State.size() < 2)
    return std::nullopt;

  LoopBlocksRPO Blocks(&L);
  Blocks.perform(&FAM.getResult<LoopAnalysis>(F));
  for (const Guard &G :
       guessGuards(L, State, FAM.getResult<DominatorTreeAnalysis>(F)))
    if (std::optional<Outcome> Known = evaluate(L, Blocks, G);
        Known && all_of(State, [&](PHINode *Phi) {
          return Known->lookup(
                     Phi->getIncomingValueForBlock(L.getLoopLatch())) == Phi;
        }))
      return Search{G, std::move(*Known), std::move(State)};
  return std::nullopt;
}

/// Returns the header of the copy.
static BasicBlock *addCopy(Loop &L, const Search &S, const Bound &Until,
                           FunctionAnalysisManager &FAM) {
  SmallPtrSet<PHINode *, 4> Counters = countersOf(L, FAM);
  LoopCopy Skip(L, FAM);
  BasicBlock *Header = L.getHeader(), *Latch = L.getLoopLatch();
  BasicBlock *Entry = Skip.Copy->getLoopPreheader(),
             *Before = L.getLoopPreheader();
  BasicBlock *Resume =
      Before->splitBasicBlock(Before->getTerminator(), "resume");
  LLVMContext &Context = Header->getContext();
  MDBuilder Weights(Context);

  // The copy leaves as soon as it has an item that fails the guard.
  auto *Item = cast<Instruction>(Skip[S.Test.Item]);
  BasicBlock *Testing = Item->getParent();
  BasicBlock *Rest = Testing->splitBasicBlock(Item->getNextNode());
  Testing->getTerminator()->eraseFromParent();
  IRBuilder<> B(Testing);
  B.SetCurrentDebugLocation(Item->getDebugLoc());
  // The original might not have looked at an item that is poison.
  B.CreateCondBr(
      B.CreateFreeze(B.CreateCmp(S.Test.Relation, Item, Skip[S.Test.Record])),
      Rest, Resume, Weights.createBranchWeights(100, 1));

  B.SetInsertPoint(Entry->getTerminator());
  for (PHINode &Phi : Header->phis()) {
    Value *Next = Phi.getIncomingValueForBlock(Latch);
    Skip[&Phi]->setIncomingValueForBlock(
        Entry, Counters.contains(&Phi) ? hide(Next, B) : Next);
  }

  // The original goes on from there for a pause.
  B.SetInsertPoint(Resume->getTerminator());
  for (PHINode &Phi : Header->phis()) {
    PHINode *Start = B.CreatePHI(Phi.getType(), 2);
    Start->addIncoming(Phi.getIncomingValueForBlock(Resume), Before);
    Start->addIncoming(Skip[&Phi], Testing);
    Phi.setIncomingValueForBlock(Resume, Start);
  }
  Value *Limit =
      lowerBound(Until, Until.Counter->getIncomingValueForBlock(Resume), B);

  // Then the loop's own test chooses between the copy and the exit.
  BasicBlock *Paused = Latch->splitBasicBlock(Latch->getTerminator(), "paused");
  Header->replacePhiUsesWith(Paused, Latch);
  Instruction *Own = Paused->getTerminator();
  Own->replaceSuccessorWith(Header, Entry);
  Latch->getTerminator()->eraseFromParent();
  B.SetInsertPoint(Latch);
  B.CreateCondBr(B.CreateICmp(Until.Relation, Until.Next, Limit), Header,
                 Paused)
      ->copyMetadata(*Own, {LLVMContext::MD_loop, LLVMContext::MD_dbg});
  Own->setMetadata(LLVMContext::MD_loop, nullptr);

  SmallVector<std::pair<Value *, Value *>, 16> Replacements;
  for (auto [Old, New] : S.Known)
    if (isa<Constant>(New) || is_contained(S.State, New))
      Replacements.emplace_back(Skip[Old], Skip[New]);
  for (auto [Old, New] : Replacements)
    Old->replaceAllUsesWith(New);
  return Skip.Copy->getHeader();
}

/// The copy does so little that its jump back is most of its time. LLVM unrolls
/// no loop with two exits, though it may the original.
static void unroll(BasicBlock &Header, FunctionAnalysisManager &FAM) {
  Function &F = *Header.getParent();
  WeakVH Kept = &Header;
  removeUnreachableBlocks(F);
  if (!Kept)
    return;
  FAM.invalidate(F, PreservedAnalyses::none());
  auto &Loops = FAM.getResult<LoopAnalysis>(F);
  auto &Dominators = FAM.getResult<DominatorTreeAnalysis>(F);
  auto &SE = FAM.getResult<ScalarEvolutionAnalysis>(F);
  auto &Assumptions = FAM.getResult<AssumptionAnalysis>(F);
  Loop *L = Loops.getLoopFor(&Header);
  if (!L || L->getHeader() != &Header)
    return;
  simplifyLoop(L, &Dominators, &Loops, &SE, &Assumptions, /*MSSAU=*/nullptr,
               /*PreserveLCSSA=*/false);
  formLCSSARecursively(*L->getOutermostLoop(), Dominators, &Loops, &SE);
  UnrollLoopOptions Options{};
  Options.Count = UnrollCount;
  Options.AllowExpensiveTripCount = Options.Force = true;
  Options.Runtime = Options.RuntimeUnrollMultiExit = true;
  Options.SCEVExpansionBudget = SCEVCheapExpansionBudget;
  UnrollLoop(L, Options, &Loops, &SE, &Dominators, &Assumptions,
             &FAM.getResult<TargetIRAnalysis>(F), /*ORE=*/nullptr,
             /*PreserveLCSSA=*/true);
}

static Expected<LoopPlan> plan(Loop &L, FunctionAnalysisManager &FAM) {
  std::optional<Search> Found = findSearch(L, FAM);
  if (!Found)
    return LoopPlan();
  if (std::optional<StringRef> Obstacle = whyNotSimple(L))
    return createStringError(*Obstacle);
  std::optional<Bound> Until = findBound(L);
  if (!Until)
    return createStringError("no counter ends it");
  constexpr unsigned Pausing = 8;
  auto Apply = [&, S = *Found, Until = *Until]() -> BasicBlock * {
    bool MayUnroll = !(hasUnrollTransformation(&L) & TM_Disable);
    BasicBlock *Copy = addCopy(L, S, Until, FAM);
    if (MayUnroll)
      unroll(*Copy, FAM);
    return nullptr;
  };
  return LoopPlan{2 * codeSize(L) + Pausing, Apply};
}

const LoopTransform layline::Records = {
    "added a version that skips the turns without a record to",
    "add a version that skips turns to", plan};
