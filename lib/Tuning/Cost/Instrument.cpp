//===- Instrument.cpp - Make a program count ------------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The instrumenter counts each block, times calls that leave the program, and
// feeds branches and loads to the simulators in Runtime.c. In outline:
//
//   bb:                        bb:
//                                ++runs[bb]
//     %x = load i32, ptr %p      data_misses += __layline_load(%p)
//                                %x = load i32, ptr %p
//     call @puts(%s)       =>    %t = readcyclecounter
//                                call @puts(%s)
//                                ticks[call] += readcyclecounter - %t
//     br i1 %c, ...              mispredictions[bb] += __layline_branch(id, %c)
//                                br i1 %c, ...
//
//===----------------------------------------------------------------------===//

#include "CounterLayout.h"
#include "layline/Tuning/Cost/Profile.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PassInstrumentation.h"
#include "llvm/ProfileData/InstrProf.h"
#include "llvm/Support/xxhash.h"
#include "llvm/Transforms/Instrumentation/InstrProfiling.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace layline;

/// Returns the condition or target of \p I, if it can be mispredicted.
static Value *controllingValue(Instruction &I) {
  if (auto *Branch = dyn_cast<BranchInst>(&I))
    return Branch->isConditional() ? Branch->getCondition() : nullptr;
  if (isa<SwitchInst, IndirectBrInst>(I))
    return I.getOperand(0);
  auto *Call = dyn_cast<CallBase>(&I);
  return Call && Call->isIndirectCall() ? Call->getCalledOperand() : nullptr;
}

/// Returns the address that \p I loads from. A fixed place in a local or global
/// variable is taken to be cached, and gives null.
static Value *loadedAddress(Instruction &I) {
  auto *Load = dyn_cast<LoadInst>(&I);
  if (!Load || Load->getPointerAddressSpace() ||
      isa<AllocaInst, GlobalVariable>(
          Load->getPointerOperand()->stripInBoundsConstantOffsets()))
    return nullptr;
  return Load->getPointerOperand();
}

namespace {
class Instrumenter {
public:
  explicit Instrumenter(Function &F)
      : F(F), Counters(F), Builder(F.getContext()),
        // The hash keeps the linker from merging the counters of two different
        // bodies of an inline function.
        Name(createPGOFuncNameVar(F, (RecordPrefix + getIRPGOFuncName(F) + ":" +
                                      utohexstr(Counters.Hash))
                                         .str())) {}

  void countBlocks();
  void timeCalls(const StringSet<> &Defined);

private:
  void add(size_t Counter, Value *Step) {
    Builder.CreateIntrinsic(Intrinsic::instrprof_increment_step,
                            {Name, Builder.getInt64(Counters.Hash),
                             Builder.getInt32(Counters.numCounters()),
                             Builder.getInt32(Counter), Step});
  }

  /// Inserts `if (!__layline_pause) Counter += Callee(Arguments)` before \p At.
  /// If \p Advances, the else branch counts the pause down.
  void simulate(Instruction &At, size_t Counter, StringRef Callee,
                ArrayRef<Value *> Arguments, bool Advances);

  Function &F;
  CounterLayout Counters;
  IRBuilder<> Builder;
  GlobalVariable *Name;
};
} // namespace

void Instrumenter::simulate(Instruction &At, size_t Counter, StringRef Callee,
                            ArrayRef<Value *> Arguments, bool Advances) {
  Module &M = *F.getParent();
  Builder.SetInsertPoint(&At);
  Value *Pause = M.getOrInsertGlobal("__layline_pause", Builder.getInt32Ty());
  LoadInst *Left = Builder.CreateLoad(Builder.getInt32Ty(), Pause);
  Left->setAtomic(AtomicOrdering::Unordered);
  Instruction *Active, *Paused;
  SplitBlockAndInsertIfThenElse(
      Builder.CreateIsNull(Left), &At, &Active, &Paused,
      MDBuilder(F.getContext()).createUnlikelyBranchWeights());
  Builder.SetInsertPoint(Paused);
  if (Advances)
    Builder.CreateStore(Builder.CreateSub(Left, Builder.getInt32(1)), Pause)
        ->setAtomic(AtomicOrdering::Unordered);

  Builder.SetInsertPoint(Active);
  auto Types = map_to_vector(Arguments, [](Value *V) { return V->getType(); });
  FunctionType *Type =
      FunctionType::get(Builder.getInt64Ty(), Types, /*isVarArg=*/false);
  add(Counter,
      Builder.CreateCall(M.getOrInsertFunction(Callee, Type), Arguments));
}

void Instrumenter::countBlocks() {
  // simulate() splits blocks, so collect its instructions first.
  SmallVector<std::pair<Instruction *, size_t>, 64> Events;
  for (auto [Index, BB] : enumerate(F)) {
    if (BB.getFirstInsertionPt() == BB.end())
      continue;
    for (Instruction &I : BB)
      if (loadedAddress(I) || controllingValue(I))
        Events.emplace_back(&I, Index);
    Builder.SetInsertPoint(BB.getFirstInsertionPt());
    add(Index, Builder.getInt64(1));
  }

  Type *Word = Builder.getInt64Ty();
  uint64_t Site = xxh3_64bits(Name->getName());
  for (auto [I, Block] : Events) {
    if (Value *Address = loadedAddress(*I)) {
      simulate(*I, Counters.dataCounter(), "__layline_load", {Address},
               /*Advances=*/false);
      continue;
    }
    Builder.SetInsertPoint(I);
    Value *Target = controllingValue(*I);
    Target = Target->getType()->isPointerTy()
                 ? Builder.CreatePtrToInt(Target, Word)
                 : Builder.CreateZExtOrTrunc(Target, Word);
    simulate(*I, Counters.Blocks + Block, "__layline_branch",
             {Builder.getInt64(++Site), Target},
             /*Advances=*/true);
  }
}

void Instrumenter::timeCalls(const StringSet<> &Defined) {
  auto Now = [&] {
    return Builder.CreateIntrinsic(Intrinsic::readcyclecounter, {});
  };
  auto Span = [&](Value *From, Value *To) {
    // A call of more than about 0.1 ms is mostly waiting, so cap it.
    constexpr uint64_t MaxTicks = 1 << 18;
    Value *Ticks = Builder.CreateSub(To, From);
    return Builder.CreateBinaryIntrinsic(Intrinsic::umin, Ticks,
                                         Builder.getInt64(MaxTicks));
  };
  for (auto [Index, Call] : enumerate(Counters.Calls)) {
    if (Defined.contains(Call.Callee))
      continue;
    Builder.SetInsertPoint(Call.At);
    Value *Before = Now(), *Start = Now();
    if (auto *Invoke = dyn_cast<InvokeInst>(Call.At))
      Builder.SetInsertPoint(
          SplitEdge(Invoke->getParent(), Invoke->getNormalDest())
              ->getFirstInsertionPt());
    else
      Builder.SetInsertPoint(Call.At->getNextNode());
    add(Counters.firstCounter(Index), Span(Start, Now()));
    add(Counters.firstCounter(Index) + 1, Span(Before, Start));
  }
}

void layline::instrumentModule(Module &M, const StringSet<> &Defined) {
  for (Function &F : M) {
    // Even a `const` or `pure` function now writes to its counters.
    if (!F.isIntrinsic()) {
      F.removeFnAttr(Attribute::Memory);
      for (Instruction &I : instructions(F))
        if (auto *Call = dyn_cast<CallBase>(&I))
          Call->removeFnAttr(Attribute::Memory);
    }
    if (isCounted(F)) {
      Instrumenter Own(F);
      Own.countBlocks();
      Own.timeCalls(Defined);
    }
  }
  FunctionAnalysisManager FAM;
  ModuleAnalysisManager MAM;
  FAM.registerPass([] { return PassInstrumentationAnalysis(); });
  FAM.registerPass([] { return TargetLibraryAnalysis(); });
  MAM.registerPass([] { return PassInstrumentationAnalysis(); });
  MAM.registerPass([&] { return FunctionAnalysisManagerModuleProxy(FAM); });
  InstrProfilingLoweringPass().run(M, MAM);
}

StringRef layline::runtimeSource() {
  return
#include "Runtime.inc"
      ;
}
