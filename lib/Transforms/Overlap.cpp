//===- Overlap.cpp - Version a loop on a test for overlap -----------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A store through a char pointer may change anything, so a loop with one loads
// its fields and its bound again in each iteration, and cannot be vectorised:
//
//   for (I = 0; I < P->N; ++I)     if (P->N > 5 && <*P is not in Data[0..N)>)
//     P->Data[I] += P->Lift;         for (I = 0; I < N; ++I)
//                          ==>         Data[I] += Lift;
//                                  else
//                                    <the loop as it was>
//
// The copy is promoted as if no access touched the fields. That is safe, by
// PromotionSafety.cpp, if none does. The tests are made from the addresses of
// the copy, which are the right ones up to the first access that does touch a
// field. So if there is such an access, the tests see it, and the copy does not
// run. They bound the loop's iterations without trusting it to end: see
// Spans.h and Promises.h.
//
//===----------------------------------------------------------------------===//

#include "LoopCopy.h"
#include "Promises.h"
#include "Promotable.h"
#include "Spans.h"
#include "layline/Support/Eligibility.h"
#include "layline/Support/Reasons.h"
#include "layline/Transforms/LoopTransforms.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace layline;

/// The turns that repay the first two tests, and then each further one.
static constexpr unsigned LeastTurns = 5;
/// More would hold registers that the code around the loop needs.
static constexpr unsigned MaxTests = 4;

namespace {
/// An access whose address may be replaced.
struct Access {
  WeakTrackingVH Address;
  int64_t Size;
};

/// Accesses that lie close together are tested as one.
class Clusters {
public:
  /// The bytes from Address + Begin to Address + End.
  struct Cluster {
    const SCEV *Address;
    int64_t Begin, End;
  };

  /// Returns the index of the cluster that \p A has joined.
  unsigned add(const Access &A, ScalarEvolution &SE) {
    // A wider gap may be an array, and the very one that the loop writes.
    constexpr int64_t MaxGap = 32;
    const SCEV *Address = SE.getSCEV(A.Address);
    for (auto [Index, C] : enumerate(All))
      if (auto At = SE.computeConstantDifference(Address, C.Address);
          At && At->sge(C.Begin - MaxGap) && At->sle(C.End + MaxGap)) {
        C.Begin = std::min(C.Begin, At->getSExtValue());
        C.End = std::max(C.End, At->getSExtValue() + A.Size);
        return Index;
      }
    All.push_back({Address, 0, A.Size});
    return All.size() - 1;
  }

  SmallVector<Cluster, 4> All;
};
} // namespace

static Access accessOf(Instruction &I) {
  return {getLoadStorePointerOperand(&I),
          int64_t(I.getDataLayout().getTypeStoreSize(getLoadStoreType(&I)))};
}

/// Returns the one value that \p Phi and the phis behind it merge, if so.
static Value *onlyValueOf(PHINode &Phi, const Loop &L) {
  SmallSetVector<PHINode *, 8> Phis;
  Phis.insert(&Phi);
  Value *Only = nullptr;
  for (size_t I = 0; I < Phis.size(); ++I)
    for (Value *V : Phis[I]->incoming_values())
      if (isa<PHINode>(V) && !L.isLoopInvariant(V))
        Phis.insert(cast<PHINode>(V));
      else if (Value *Other = std::exchange(Only, V); Other && Other != V)
        return nullptr;
  return Only && L.isLoopInvariant(Only) ? Only : nullptr;
}

/// GVN has carried some of the loaded values round the loop in phis.
static void hoistInvariants(Loop &L) {
  for (bool Changed = true; std::exchange(Changed, false);)
    for (BasicBlock *BB : L.blocks())
      for (Instruction &I : make_early_inc_range(*BB))
        if (auto *Phi = dyn_cast<PHINode>(&I); !Phi) {
          if (L.hasLoopInvariantOperands(&I))
            L.makeLoopInvariant(&I, Changed);
        } else if (Value *Only = onlyValueOf(*Phi, L)) {
          Phi->replaceAllUsesWith(Only);
          Phi->eraseFromParent();
          Changed = true;
        }
}

/// Returns a value that is true if the two of no pair overlap, and the number
/// of tests that it takes.
static Expected<std::pair<Value *, size_t>>
buildTests(ArrayRef<std::pair<Access, Access>> Pairs, SpanBuilder &Spans,
           ScalarEvolution &SE) {
  Clusters Fields, Others;
  SmallSetVector<std::pair<unsigned, unsigned>, MaxTests> Tests;
  for (const auto &[Field, Other] : Pairs)
    Tests.insert({Fields.add(Field, SE), Others.add(Other, SE)});
  if (Tests.size() > MaxTests)
    return createStringError("it would take too many tests");

  IRBuilder<> &B = Spans.B;
  SmallVector<Span, 4> Bounds;
  for (const Clusters::Cluster &C :
       concat<Clusters::Cluster>(Others.All, Fields.All)) {
    std::optional<Span> S = Spans.of(C.Address);
    if (!S)
      return createStringError("an address has no bounds");
    Bounds.push_back(
        {B.CreateAdd(S->Low,
                     ConstantInt::getSigned(S->Low->getType(), C.Begin)),
         B.CreateAdd(S->Length, B.getInt64(C.End - C.Begin - 1)), S->Bits});
  }
  Value *Apart = Spans.assumptions();
  for (auto [Field, Other] : Tests) {
    const Span &X = Bounds[Others.All.size() + Field], &Y = Bounds[Other];
    // Modulo the width of an address, the last byte of X is this far past Y's
    // first.
    Value *Past = B.CreateSub(
        B.CreateAdd(X.Low, B.CreateTrunc(X.Length, X.Low->getType())), Y.Low);
    Apart =
        B.CreateAnd(Apart, B.CreateICmpUGT(B.CreateZExt(Past, B.getInt64Ty()),
                                           B.CreateAdd(X.Length, Y.Length)));
  }
  return std::pair(Apart, Tests.size());
}

/// Makes the preheader of \p Fast go to \p Slow unless the pairs lie apart.
static Error guard(Loop &Fast, BasicBlock &Slow,
                   ArrayRef<std::pair<Access, Access>> Pairs,
                   FunctionAnalysisManager &FAM) {
  Function &F = *Slow.getParent();
  auto &SE = FAM.getResult<ScalarEvolutionAnalysis>(F);
  SpanBuilder Spans(Fast, SE);
  Value *Turns = Spans.countTurns(FAM.getResult<DominatorTreeAnalysis>(F));
  if (!Turns)
    return createStringError("its length is not known when it starts");
  auto Built = buildTests(Pairs, Spans, SE);
  if (!Built)
    return Built.takeError();
  auto [Apart, NumTests] = *Built;
  // Later passes move the other tests behind this one.
  Value *IsLong = Spans.B.CreateICmpUGE(
      Turns,
      Spans.B.getInt64(LeastTurns * (std::max<size_t>(NumTests, 2) - 1)));

  MDBuilder Weights(F.getContext());
  BasicBlock *BB = Fast.getLoopPreheader();
  for (auto [Test, Odds] : {std::pair(IsLong, 2U), {Apart, 100U}}) {
    BasicBlock *Next = BB->splitBasicBlock(BB->getTerminator());
    auto *Branch = BranchInst::Create(Next, &Slow, Test);
    Branch->setMetadata(LLVMContext::MD_prof,
                        Weights.createBranchWeights(Odds, 1));
    ReplaceInstWithInst(std::exchange(BB, Next)->getTerminator(), Branch);
  }
  return Error::success();
}

/// Returns a value that is true if each of \p Chosen may be loaded early.
static Value *testPages(ArrayRef<Promotable> Chosen, Instruction *Before) {
  constexpr uint64_t LeastPage = 4096;
  IRBuilder<> B(Before);
  Value *All = B.getTrue();
  for (const Promotable &P : Chosen) {
    if (!P.Neighbour)
      continue;
    auto Bits = [&](Value *Address, uint64_t Kept) {
      Value *Number = B.CreateFreeze(toInteger(Address, B));
      return B.CreateAnd(Number,
                         ConstantInt::getSigned(Number->getType(),
                                                int64_t(-LeastPage | Kept)));
    };
    // The neighbour comes later, so the whole location is on the page if its
    // first byte is.
    All = B.CreateAnd(B.CreateICmpEQ(Bits(P.Address, P.Alignment.value() - 1),
                                     Bits(P.Neighbour, 0)),
                      All);
  }
  return All;
}

static Expected<BasicBlock *> apply(Loop &L, FunctionAnalysisManager &FAM) {
  Function &F = *L.getHeader()->getParent();
  LoopCopy Fast(L, FAM);
  // The tests are derived from the copy. An assumption about a field may not
  // hold for a value that was loaded early, and must not decide them.
  for (BasicBlock *BB : Fast.Copy->blocks())
    for (Instruction &I : make_early_inc_range(*BB))
      if (isa<AssumeInst>(I))
        I.eraseFromParent();
  BasicBlock *Header = Fast.Copy->getHeader(), *SlowHeader = L.getHeader();
  std::vector<Promotable> Chosen = findPromotableIfApart(*Fast.Copy, FAM);
  SmallVector<std::pair<Access, Access>, 8> Pairs;
  for (const Promotable &P : Chosen)
    for (Instruction *Other : P.Conflicts)
      Pairs.emplace_back(accessOf(*P.Accesses.front()), accessOf(*Other));
  Value *MayLoad = testPages(Chosen, Fast.Fork);
  // Promotion itself drops the flags of a sum, and for good.
  SmallVector<Instruction *, 8> Accesses;
  for (const Promotable &P : Chosen)
    if (!P.Accumulates)
      append_range(Accesses, P.Accesses);
  HiddenPromises Hidden(*Fast.Copy, Accesses);
  promote(Chosen, F, FAM);

  FAM.invalidate(F, PreservedAnalyses::none());
  LoopInfo &Loops = FAM.getResult<LoopAnalysis>(F);
  hoistInvariants(*Loops.getLoopFor(Header));
  if (Error Failure = guard(*Loops.getLoopFor(Header),
                            *Fast.Fork->getSuccessor(1), Pairs, FAM))
    return Failure;
  Fast.IsEntered = MayLoad;
  keepSmall(*Loops.getLoopFor(SlowHeader));
  return Header;
}

static Expected<LoopPlan> plan(Loop &L, FunctionAnalysisManager &FAM) {
  // The search is slow, so a loop that will be left gets it only for a reader.
  const Function &F = *L.getHeader()->getParent();
  std::optional<StringRef> Obstacle = whyNotSimple(L);
  if (Obstacle && !wantsReasons(*F.getParent()) &&
      !OptimizationRemarkEmitter::allowExtraAnalysis(F, RemarkPassName))
    return LoopPlan();
  unsigned Saved = 0, Size = codeSize(L);
  for (const Promotable &P : findPromotableIfApart(L, FAM))
    Saved += P.Conflicts.empty() ? 0 : P.Accesses.size();
  if (!Saved)
    return LoopPlan();
  if (Obstacle)
    return createStringError(*Obstacle);
  constexpr unsigned LeastShare = 12, Tests = 15;
  if (Saved * LeastShare < Size)
    return createStringError("its other work hides the few accesses");
  // The copy is mostly vectorised or unrolled, where the original no longer is.
  return LoopPlan{2 * Size + Tests, [&] { return apply(L, FAM); }};
}

const LoopTransform layline::Overlap = {
    "kept fields in registers, behind a test for overlap, in",
    "test for overlap before", plan, MightAlias};
