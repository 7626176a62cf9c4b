//===- EarlyModule.cpp - Keep the IR from before inlining -----------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "EarlyModule.h"
#include "layline/Estimate/Features/EarlyEvidence.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/CFG.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;
using namespace layline;

static constexpr StringLiteral ModuleMetadata = "probe.early";
static constexpr StringLiteral NumberMetadata = "probe.number";

static void forEachBranch(Module &M, function_ref<void(Instruction &)> Visit) {
  for (Function &F : M)
    for (BasicBlock &BB : F)
      if (succ_size(&BB) > 1)
        Visit(*BB.getTerminator());
}

void layline::keepEarlyModule(Module &M) {
  auto NodeOf = [&](StringRef Text) {
    return MDNode::get(M.getContext(), MDString::get(M.getContext(), Text));
  };
  unsigned Next = 0;
  forEachBranch(M, [&](Instruction &Branch) {
    Branch.setMetadata(NumberMetadata, NodeOf(std::to_string(Next++)));
  });
  std::string Bitcode;
  raw_string_ostream OS(Bitcode);
  WriteBitcodeToFile(M, OS);
  M.getOrInsertNamedMetadata(ModuleMetadata)->addOperand(NodeOf(Bitcode));
}

Error layline::observeEarlyModule(Module &M) {
  const NamedMDNode *Stored = M.getNamedMetadata(ModuleMetadata);
  if (!Stored)
    return Error::success();
  // The reader needs its bytes aligned.
  std::unique_ptr<MemoryBuffer> Bitcode = MemoryBuffer::getMemBufferCopy(
      cast<MDString>(Stored->getOperand(0)->getOperand(0))->getString());
  Expected<std::unique_ptr<Module>> Early =
      parseBitcodeFile(*Bitcode, M.getContext());
  if (!Early)
    return Early.takeError();
  recordEarlyEvidence(**Early);

  DenseMap<const MDNode *, const Instruction *> ByNumber;
  forEachBranch(**Early, [&](Instruction &Branch) {
    ByNumber[Branch.getMetadata(NumberMetadata)] = &Branch;
  });
  forEachBranch(M, [&](Instruction &Branch) {
    if (const MDNode *Number = Branch.getMetadata(NumberMetadata))
      copyEarlyEvidence(*ByNumber.at(Number), Branch);
  });
  return Error::success();
}
