//===- Profile.cpp - One run, counted before optimisation -----------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A function's counters are: the runs of each block; the mispredictions of
// each; its data misses; and two for each call that may leave the program, the
// ticks around it and the ticks around nothing.
//
//===----------------------------------------------------------------------===//

#include "layline/Cost/Profile.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PassInstrumentation.h"
#include "llvm/ProfileData/InstrProfReader.h"
#include "llvm/Support/VirtualFileSystem.h"
#include "llvm/Support/xxhash.h"
#include "llvm/Transforms/Instrumentation/InstrProfiling.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace layline;

/// Starts the name of each record, and carries the format's version.
static constexpr StringLiteral Prefix = "layline.v1:";

/// Returns the symbol that \p I will call, if this file does not define it.
static StringRef declaredCallee(const Instruction &I) {
  if (const auto *Copy = dyn_cast<MemIntrinsic>(&I))
    return isa<Constant>(Copy->getLength()) ? ""
           : isa<MemSetInst>(Copy)          ? "memset"
           : isa<MemMoveInst>(Copy)         ? "memmove"
                                            : "memcpy";
  const auto *Call = dyn_cast<CallBase>(&I);
  const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
  // Nothing can be timed behind these.
  if (!Callee || !Callee->isDeclaration() || Callee->isIntrinsic() ||
      Call->isMustTailCall() || Call->doesNotReturn() ||
      Call->hasFnAttr(Attribute::ReturnsTwice))
    return "";
  return GlobalValue::dropLLVMManglingEscape(Callee->getName());
}

namespace {
/// What the counters of a function count.
struct Sites {
  explicit Sites(Function &F) {
    std::string Shape;
    raw_string_ostream OS(Shape);
    for (BasicBlock &BB : F) {
      for (Instruction &I : BB)
        if (StringRef Callee = declaredCallee(I); !Callee.empty()) {
          Calls.push_back({&I, Callee, Blocks});
          OS << Callee << ' ';
        }
      OS << succ_size(&BB) << ';';
      ++Blocks;
    }
    Hash = xxh3_64bits(Shape);
  }

  size_t dataCounter() const { return 2 * Blocks; }
  size_t firstCounter(size_t Call) const {
    return dataCounter() + 1 + 2 * Call;
  }
  size_t numCounters() const { return firstCounter(Calls.size()); }

  struct Call {
    Instruction *At;
    StringRef Callee;
    size_t Block;
  };
  SmallVector<Call, 16> Calls;
  size_t Blocks = 0;
  uint64_t Hash;
};
} // namespace

/// Returns what decides where \p I goes, if that can vary.
static Value *destination(Instruction &I) {
  if (auto *Branch = dyn_cast<BranchInst>(&I))
    return Branch->isConditional() ? Branch->getCondition() : nullptr;
  if (isa<SwitchInst, IndirectBrInst>(I))
    return I.getOperand(0);
  auto *Call = dyn_cast<CallBase>(&I);
  return Call && Call->isIndirectCall() ? Call->getCalledOperand() : nullptr;
}

/// Returns the address that \p I loads from, unless it is a plain variable's.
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
      : F(F), S(F), Builder(F.getContext()),
        // With the hash in the name, no linker merges counters of two sizes.
        Name(createPGOFuncNameVar(
            F,
            (Prefix + getIRPGOFuncName(F) + ":" + utohexstr(S.Hash)).str())) {}

  void countBlocks();
  void timeCalls(const StringSet<> &Defined);

private:
  void add(size_t Counter, Value *Step) {
    Builder.CreateIntrinsic(Intrinsic::instrprof_increment_step,
                            {Name, Builder.getInt64(S.Hash),
                             Builder.getInt32(S.numCounters()),
                             Builder.getInt32(Counter), Step});
  }

  /// Adds what the runtime's \p Callee returns, unless it has paused.
  void simulate(Instruction &At, size_t Counter, StringRef Callee,
                ArrayRef<Value *> Arguments, bool Advances);

  Function &F;
  Sites S;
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
  Instruction *Watched, *Paused;
  SplitBlockAndInsertIfThenElse(
      Builder.CreateIsNull(Left), &At, &Watched, &Paused,
      MDBuilder(F.getContext()).createUnlikelyBranchWeights());
  Builder.SetInsertPoint(Paused);
  if (Advances)
    Builder.CreateStore(Builder.CreateSub(Left, Builder.getInt32(1)), Pause)
        ->setAtomic(AtomicOrdering::Unordered);

  Builder.SetInsertPoint(Watched);
  auto Types = map_to_vector(Arguments, [](Value *V) { return V->getType(); });
  FunctionType *Type =
      FunctionType::get(Builder.getInt64Ty(), Types, /*isVarArg=*/false);
  add(Counter,
      Builder.CreateCall(M.getOrInsertFunction(Callee, Type), Arguments));
}

void Instrumenter::countBlocks() {
  // To simulate splits blocks, so that comes last.
  SmallVector<std::pair<Instruction *, size_t>, 64> Events;
  for (auto [Index, BB] : enumerate(F)) {
    if (BB.getFirstInsertionPt() == BB.end())
      continue;
    for (Instruction &I : BB)
      if (loadedAddress(I) || destination(I))
        Events.emplace_back(&I, Index);
    Builder.SetInsertPoint(BB.getFirstInsertionPt());
    add(Index, Builder.getInt64(1));
  }

  Type *Word = Builder.getInt64Ty();
  uint64_t Site = xxh3_64bits(Name->getName());
  for (auto [I, Block] : Events) {
    if (Value *Address = loadedAddress(*I)) {
      simulate(*I, S.dataCounter(), "__layline_load", {Address},
               /*Advances=*/false);
      continue;
    }
    Builder.SetInsertPoint(I);
    Value *Target = destination(*I);
    Target = Target->getType()->isPointerTy()
                 ? Builder.CreatePtrToInt(Target, Word)
                 : Builder.CreateZExtOrTrunc(Target, Word);
    simulate(*I, S.Blocks + Block, "__layline_branch",
             {Builder.getInt64(++Site), Target},
             /*Advances=*/true);
  }
}

void Instrumenter::timeCalls(const StringSet<> &Defined) {
  auto Now = [&] {
    return Builder.CreateIntrinsic(Intrinsic::readcyclecounter, {});
  };
  auto Span = [&](Value *From, Value *To) {
    // What takes longer than about 0.1 ms is mostly waiting.
    constexpr uint64_t MaxTicks = 1 << 18;
    Value *Ticks = Builder.CreateSub(To, From);
    return Builder.CreateBinaryIntrinsic(Intrinsic::umin, Ticks,
                                         Builder.getInt64(MaxTicks));
  };
  for (auto [Index, Call] : enumerate(S.Calls)) {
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
    add(S.firstCounter(Index), Span(Start, Now()));
    add(S.firstCounter(Index) + 1, Span(Before, Start));
  }
}

void layline::instrumentModule(Module &M, const StringSet<> &Defined) {
  for (Function &F : M) {
    // The counters are memory, whatever the source has promised.
    if (!F.isIntrinsic()) {
      F.removeFnAttr(Attribute::Memory);
      for (Instruction &I : instructions(F))
        if (auto *Call = dyn_cast<CallBase>(&I))
          Call->removeFnAttr(Attribute::Memory);
    }
    if (!F.isDeclaration() && !F.hasFnAttribute(Attribute::Naked) &&
        !F.hasFnAttribute(Attribute::NoProfile)) {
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

Expected<Profile> Profile::read(StringRef Path) {
  auto Reader = InstrProfReader::create(Path, *vfs::getRealFileSystem());
  if (!Reader)
    return createFileError(Path, Reader.takeError());
  Profile Result;
  for (const NamedInstrProfRecord &Record : **Reader) {
    StringRef Name = Record.Name;
    if (!Name.consume_front(Prefix))
      continue;
    std::vector<uint64_t> &Sum =
        Result.Counters[Name.rsplit(':').first][Record.Hash];
    Sum.resize(std::max(Sum.size(), Record.Counts.size()));
    for (auto [Total, Count] : zip(Sum, Record.Counts))
      Total += Count;
  }
  if ((*Reader)->hasError())
    return createFileError(Path, (*Reader)->getError());
  if (Result.Counters.empty())
    return createFileError(
        Path, createStringError("it is not from a program that 'layline "
                                "instrument' built"));
  return Result;
}

Expected<BlockCounts> Profile::blockCounts(Function &F,
                                           CallTimes &Times) const {
  auto Bodies = Counters.find(getIRPGOFuncName(F));
  if (Bodies == Counters.end())
    return BlockCounts();
  Sites S(F);
  auto Body = Bodies->second.find(S.Hash);
  if (Body == Bodies->second.end() || Body->second.size() != S.numCounters()) {
    // The linker may have kept another file's body.
    if (F.isWeakForLinker() || F.hasAvailableExternallyLinkage())
      return BlockCounts();
    return createStringError("the profile is stale: '" + F.getName() +
                             "' has changed; instrument and run the program "
                             "again, with the same flags");
  }

  ArrayRef<uint64_t> Counts = Body->second;
  for (auto [Index, Call] : enumerate(S.Calls)) {
    double Ticks = Counts[S.firstCounter(Index)];
    if (Ticks == 0)
      continue;
    CallTime &Time = Times[Call.Callee.str()];
    double Calls = Counts[Call.Block];
    // A short call hides in the time that it takes to read the counter.
    constexpr double MinTicks = 8;
    Time.Calls += Calls;
    Time.Ticks +=
        std::max(Ticks - Counts[S.firstCounter(Index) + 1], MinTicks * Calls);
  }
  return BlockCounts{Counts.take_front(S.Blocks),
                     Counts.slice(S.Blocks, S.Blocks), Counts[S.dataCounter()]};
}
