//===- CallFrequencies.cpp - How often functions run ----------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Estimate/CallFrequencies.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/Analysis/BlockFrequencyInfo.h"
#include "llvm/Analysis/BranchProbabilityInfo.h"
#include "llvm/Analysis/CallGraph.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace layline;

/// Errors multiply down a chain of calls, and would soon swamp all else.
static constexpr double MaxFrequency = 1e6;

static MapVector<Function *, double> calleesOf(Function &F) {
  DominatorTree Dominators(F);
  LoopInfo Loops(Dominators);
  BranchProbabilityInfo BPI(F, Loops, /*TLI=*/nullptr, &Dominators);
  BlockFrequencyInfo BFI(F, BPI, Loops);
  MapVector<Function *, double> Callees;
  for (BasicBlock &BB : F)
    for (Instruction &I : BB) {
      auto *Call = dyn_cast<CallBase>(&I);
      Function *Callee = Call ? Call->getCalledFunction() : nullptr;
      if (Callee && !Callee->isIntrinsic())
        Callees[Callee] +=
            static_cast<double>(BFI.getBlockFreq(&BB).getFrequency()) /
            BFI.getEntryFreq().getFrequency();
    }
  return Callees;
}

static SmallPtrSet<const Value *, 4> constructorsOf(const Module &M) {
  SmallPtrSet<const Value *, 4> Constructors;
  const GlobalVariable *List = M.getNamedGlobal("llvm.global_ctors");
  if (List && List->hasInitializer())
    for (const Value *Entry : List->getInitializer()->operand_values())
      if (const auto *Fields = dyn_cast<ConstantStruct>(Entry))
        Constructors.insert(Fields->getOperand(1));
  return Constructors;
}

CallFrequencies layline::estimateCallFrequencies(Module &M) {
  SmallPtrSet<const Value *, 4> Constructors = constructorsOf(M);
  CallFrequencies Result;
  for (Function &F : M) {
    if (F.isDeclarationForLinker())
      continue;
    FunctionFrequency &Own = Result[&F];
    Own.Callees = calleesOf(F);
    if (Constructors.contains(&F))
      Own.StartUp = 1;
    else if (!F.hasLocalLinkage() || F.hasAddressTaken())
      Own.Running = 1;
  }

  CallGraph Graph(M);
  // Callees come first.
  std::vector<std::vector<CallGraphNode *>> Components;
  for (auto It = scc_begin(&Graph); !It.isAtEnd(); ++It)
    Components.push_back(*It);
  for (const auto &Component : reverse(Components)) {
    SmallVector<FunctionFrequency *, 1> Members;
    double Running = 0, StartUp = 0;
    for (const CallGraphNode *Node : Component)
      if (auto *It = Result.find(Node->getFunction()); It != Result.end()) {
        Members.push_back(&It->second);
        Running = std::min(Running + It->second.Running, MaxFrequency);
        StartUp = std::min(StartUp + It->second.StartUp, MaxFrequency);
      }
    // How deep a recursion goes is unknown, so all in it count as equally hot.
    for (FunctionFrequency *Caller : Members)
      for (auto [Callee, Calls] : Caller->Callees)
        if (auto *It = Result.find(Callee); It != Result.end()) {
          It->second.Running += Running * Calls;
          It->second.StartUp += StartUp * Calls;
        }
    for (FunctionFrequency *Member : Members) {
      Member->Running = Running;
      Member->StartUp = StartUp;
    }
  }
  return Result;
}
