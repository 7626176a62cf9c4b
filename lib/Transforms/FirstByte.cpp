//===- FirstByte.cpp - Compare a byte before a string ---------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Transforms/FirstByte.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace layline;

static Value *lengthOf(const CallBase &Call) {
  return Call.arg_size() == 3 ? Call.getArgOperand(2) : nullptr;
}

/// A sanitizer checks all the bytes that the call may read, and a fuzzer learns
/// from its arguments.
static bool isWatched(const Function &F) {
  return any_of(ArrayRef{Attribute::SanitizeAddress,
                         Attribute::SanitizeHWAddress,
                         Attribute::SanitizeMemory, Attribute::SanitizeThread,
                         Attribute::OptForFuzzing},
                [&](auto Kind) { return F.hasFnAttribute(Kind); });
}

static bool isComparison(const CallBase &Call,
                         const TargetLibraryInfo &Library) {
  LibFunc Which = NotLibFunc;
  if (!isa<CallInst>(Call) || !Library.getLibFunc(Call, Which) ||
      !Library.has(Which) || !Call.getCalledFunction()->isDeclaration())
    return false;
  // The back end compares a known number of bytes without a call.
  if (Which == LibFunc_memcmp || Which == LibFunc_bcmp)
    return !isa<Constant>(lengthOf(Call));
  return Which == LibFunc_strcmp || Which == LibFunc_strncmp;
}

/// Returns the first byte of the constant that \p Call compares, if any.
static std::optional<char> constantInitial(const CallBase &Call) {
  for (unsigned Argument : {0, 1})
    if (StringRef Text;
        getConstantStringInfo(Call.getArgOperand(Argument), Text))
      return Text.empty() ? 0 : Text.front();
  return std::nullopt;
}

static bool isInChain(const CallBase &Call, const TargetLibraryInfo &Library) {
  StringRef Text;
  const Value *String =
      Call.getArgOperand(getConstantStringInfo(Call.getArgOperand(0), Text));
  std::optional<char> Initial = constantInitial(Call);
  if (!Initial || !String->hasUseList())
    return false;
  constexpr unsigned MaxUses = 256;
  for (auto [Index, User] : enumerate(String->users())) {
    const auto *Other = dyn_cast<CallBase>(User);
    if (Other && Other->getCaller() == Call.getCaller() &&
        isComparison(*Other, Library) &&
        constantInitial(*Other).value_or(*Initial) != *Initial)
      return true;
    if (Index == MaxUses)
      break;
  }
  return false;
}

/// Returns true if a loop goes on whenever the strings of \p Call differ, and
/// may end when they match.
static bool isInSearch(const CallBase &Call, const LoopInfo &Loops) {
  const Loop *L = Loops.getLoopFor(Call.getParent());
  return L && any_of(Call.users(), [&](const User *Test) {
           return any_of(Test->users(), [&](const User *Branch) {
             CmpPredicate Predicate;
             BasicBlock *Match = nullptr, *Mismatch = nullptr;
             if (!match(Branch,
                        m_Br(m_ICmp(Predicate, m_Specific(&Call), m_Zero()),
                             Match, Mismatch)) ||
                 !ICmpInst::isEquality(Predicate))
               return false;
             if (Predicate == ICmpInst::ICMP_NE)
               std::swap(Match, Mismatch);
             return L->contains(Mismatch) &&
                    (!L->contains(Match) || (L->isLoopExiting(Match) &&
                                             Match->getSinglePredecessor()));
           });
         });
}

bool layline::shouldCompareFirstByte(CallBase &Call,
                                     FunctionAnalysisManager &FAM) {
  Function &F = *Call.getCaller();
  const TargetLibraryInfo &Library = FAM.getResult<TargetLibraryAnalysis>(F);
  return isComparison(Call, Library) && !Call.isMustTailCall() &&
         !isWatched(F) &&
         (isInChain(Call, Library) ||
          isInSearch(Call, FAM.getResult<LoopAnalysis>(F)));
}

/// An array with a length may end after its first byte, and a string may not.
static bool takesTwoBytes(const CallBase &Call) {
  return !lengthOf(Call) && !constantInitial(Call);
}

unsigned layline::firstByteCost(const CallBase &Call) {
  Value *Length = lengthOf(Call);
  return (constantInitial(Call) ? 2
          : takesTwoBytes(Call) ? 8
                                : 4) +
         (Length && !isa<Constant>(Length) ? 2 : 0);
}

void layline::compareFirstByte(CallBase &Call) {
  BasicBlock *Before = Call.getParent();
  BasicBlock *Whole = Before->splitBasicBlock(&Call, "compare.whole");
  BasicBlock *After = Whole->splitBasicBlock(Call.getNextNode(), "compared");
  BasicBlock *First = BasicBlock::Create(Call.getContext(), "compare.first",
                                         Call.getCaller(), Whole);
  Before->getTerminator()->eraseFromParent();
  IRBuilder<> B(Before);
  B.SetCurrentDebugLocation(Call.getDebugLoc());
  if (Value *Length = lengthOf(Call))
    B.CreateCondBr(B.CreateIsNull(Length), Whole, First);
  else
    B.CreateBr(First);

  B.SetInsertPoint(First);
  auto ByteAt = [&](Value *Address) {
    // To compare uninitialised memory is allowed, and to branch on it is not.
    Value *Byte = B.CreateLoad(B.getInt8Ty(), Address);
    return B.CreateZExt(B.CreateFreeze(Byte), Call.getType());
  };
  auto StartOf = [&](Value *String) {
    Value *First = ByteAt(String);
    if (!takesTwoBytes(Call))
      return First;
    // An empty string gives its terminator twice.
    Value *Step = B.CreateZExt(B.CreateIsNotNull(First), Call.getType());
    return B.CreateOr(B.CreateShl(First, 8),
                      ByteAt(B.CreatePtrAdd(String, Step)));
  };
  Value *Left = StartOf(Call.getArgOperand(0)),
        *Right = StartOf(Call.getArgOperand(1));
  Value *Difference = B.CreateNSWSub(Left, Right);
  B.CreateCondBr(B.CreateIsNull(Difference), Whole, After);

  B.SetInsertPoint(After, After->begin());
  PHINode *Result = B.CreatePHI(Call.getType(), 2);
  Call.replaceAllUsesWith(Result);
  Result->addIncoming(Difference, First);
  Result->addIncoming(&Call, Whole);
}
