//===- Counters.cpp - Count how often each edge is taken ------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Counters.h"
#include "layline/Estimate/Features/FunctionFacts.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;
using namespace layline;

static bool isTwoWay(const Instruction &I) {
  return isa<BranchInst, SelectInst>(I);
}

static SmallSetVector<BasicBlock *, 8> distinctSuccessors(Instruction &I) {
  return {succ_begin(&I), succ_end(&I)};
}

Counters::Counters(Module &M) : M(M) {
  size_t Next = 0;
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      if (isBranchOrSelect(I)) {
        size_t Size = isTwoWay(I) ? 2 : distinctSuccessors(I).size();
        Ranges[&I] = {Next, Size};
        Next += Size;
      }
  for (Function &F : M)
    for (BasicBlock &BB : F)
      Blocks[&BB] = Next++;
  // The last counter takes arrivals by edges that are not counted.
  Counts.resize(Next + 1);
}

ArrayRef<uint64_t> Counters::of(const Instruction &I) const {
  Range R = Ranges.lookup(const_cast<Instruction *>(&I));
  return ArrayRef(Counts).slice(R.Start, R.Size);
}

uint64_t Counters::of(const BasicBlock &BB) const {
  return Counts[Blocks.lookup(const_cast<BasicBlock *>(&BB))];
}

static void appendAtExit(Module &M, GlobalVariable &Table, size_t Count,
                         StringRef Path) {
  IRBuilder<> B(M.getContext());
  auto *Writer =
      Function::Create(FunctionType::get(B.getVoidTy(), false),
                       GlobalValue::InternalLinkage, "probe.write", M);
  B.SetInsertPoint(BasicBlock::Create(M.getContext(), "", Writer));
  auto Call = [&](StringRef Name, ArrayRef<Value *> Arguments) {
    auto Types =
        map_to_vector(Arguments, [](Value *V) { return V->getType(); });
    return B.CreateCall(
        M.getOrInsertFunction(Name,
                              FunctionType::get(B.getPtrTy(), Types, false)),
        Arguments);
  };
  Type *Size = B.getIntPtrTy(M.getDataLayout());
  Value *File =
      Call("fopen", {B.CreateGlobalString(Path), B.CreateGlobalString("ab")});
  Call("fwrite", {&Table, ConstantInt::get(Size, sizeof(uint64_t)),
                  ConstantInt::get(Size, Count), File});
  Call("fclose", {File});
  B.CreateRetVoid();
  appendToGlobalDtors(M, Writer, /*Priority=*/0);
}

void Counters::instrument(StringRef Path) {
  IRBuilder<> B(M.getContext());
  auto *TableType = ArrayType::get(B.getInt64Ty(), Counts.size());
  auto *Table =
      new GlobalVariable(M, TableType, false, GlobalValue::InternalLinkage,
                         Constant::getNullValue(TableType), "probe.counts");
  auto Increment = [&](Value *Index) {
    Value *Slot = B.CreateGEP(B.getInt64Ty(), Table, Index);
    B.CreateStore(
        B.CreateAdd(B.CreateLoad(B.getInt64Ty(), Slot), B.getInt64(1)), Slot);
  };

  // An edge of an indirect branch cannot be split, so a phi picks the counter.
  MapVector<BasicBlock *, DenseMap<BasicBlock *, size_t>> Arrivals;
  for (auto [I, R] : Ranges) {
    if (!isTwoWay(*I)) {
      for (auto [Index, To] : enumerate(distinctSuccessors(*I)))
        Arrivals[To][I->getParent()] = R.Start + Index;
      continue;
    }
    B.SetInsertPoint(I);
    Value *IsTrue =
        B.CreateZExt(B.CreateFreeze(I->getOperand(0)), B.getInt32Ty());
    Increment(B.CreateSub(B.getInt32(R.Start + 1), IsTrue));
  }
  for (auto &[To, Counter] : Arrivals) {
    B.SetInsertPoint(To, To->begin());
    PHINode *Index = B.CreatePHI(B.getInt32Ty(), 2);
    for (BasicBlock *From : predecessors(To))
      Index->addIncoming(B.getInt32(Counter.lookup_or(From, Counts.size() - 1)),
                         From);
    B.SetInsertPoint(To->getFirstInsertionPt());
    Increment(Index);
  }
  for (auto [BB, Index] : Blocks) {
    B.SetInsertPoint(BB->getFirstInsertionPt());
    Increment(B.getInt32(Index));
  }
  appendAtExit(M, *Table, Counts.size(), Path);
}

Error Counters::read(StringRef Path) {
  auto File = MemoryBuffer::getFile(Path);
  if (!File)
    return File.getError() == std::errc::no_such_file_or_directory
               ? Error::success()
               : createFileError(Path, File.getError());
  StringRef Bytes = (*File)->getBuffer();
  if (Bytes.size() % (Counts.size() * sizeof(uint64_t)))
    return createStringError("'" + Path + "' holds another module's counts");
  for (size_t I = 0; I < Bytes.size() / sizeof(uint64_t); ++I)
    Counts[I % Counts.size()] +=
        support::endian::read64le(Bytes.data() + I * sizeof(uint64_t));
  return Error::success();
}
