//===- Counters.cpp - Count how often each edge is taken ------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Counters.h"
#include "layline/Estimate/Features/FunctionFacts.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Process.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/syscall.h>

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

/// Makes the program map the file \p Path over \p Table as it starts. Counts
/// then add up over all runs and forks, even if one is killed.
static void mapAtStart(Module &M, GlobalVariable &Table, uint64_t Bytes,
                       StringRef Path) {
  IRBuilder<> B(M.getContext());
  auto *Mapper = Function::Create(FunctionType::get(B.getVoidTy(), false),
                                  GlobalValue::InternalLinkage, "probe.map", M);
  B.SetInsertPoint(BasicBlock::Create(M.getContext(), "", Mapper));
  // Programs define functions of their own called open, but not syscall.
  FunctionCallee Syscall = M.getOrInsertFunction(
      "syscall", FunctionType::get(B.getInt64Ty(), B.getInt64Ty(), true));
  auto Number = [&](int64_t N) { return B.getInt64(N); };
  Value *File =
      B.CreateCall(Syscall, {Number(SYS_openat), Number(AT_FDCWD),
                             B.CreateGlobalString(Path), Number(O_RDWR)});
  B.CreateCall(Syscall, {Number(SYS_mmap), &Table, B.getInt64(Bytes),
                         Number(PROT_READ | PROT_WRITE),
                         Number(MAP_SHARED | MAP_FIXED), File, Number(0)});
  B.CreateCall(Syscall, {Number(SYS_close), File});
  B.CreateRetVoid();
  appendToGlobalCtors(M, Mapper, /*Priority=*/0);
}

Error Counters::instrument(StringRef Path) {
  Align Page(sys::Process::getPageSizeEstimate());
  uint64_t Bytes = Counts.size() * sizeof(uint64_t);
  IRBuilder<> B(M.getContext());
  auto *TableType = ArrayType::get(B.getInt8Ty(), alignTo(Bytes, Page));
  auto *Table =
      new GlobalVariable(M, TableType, false, GlobalValue::InternalLinkage,
                         Constant::getNullValue(TableType), "probe.counts");
  Table->setAlignment(Page);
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
  mapAtStart(M, *Table, Bytes, Path);
  return writeToOutput(Path, [&](raw_ostream &OS) {
    OS.write_zeros(Bytes);
    return Error::success();
  });
}

Error Counters::read(StringRef Path) {
  auto File = MemoryBuffer::getFile(Path);
  if (!File)
    return createFileError(Path, File.getError());
  StringRef Bytes = (*File)->getBuffer();
  if (Bytes.size() != Counts.size() * sizeof(uint64_t))
    return createStringError("'" + Path + "' holds another module's counts");
  copy(Bytes, reinterpret_cast<char *>(Counts.data()));
  return Error::success();
}
