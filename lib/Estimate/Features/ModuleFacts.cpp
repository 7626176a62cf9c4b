//===- ModuleFacts.cpp - Evidence from other functions --------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Estimate/Features/ModuleFacts.h"
#include "layline/Estimate/Features/Topics.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace layline;

/// Enough to tell the usual value from the odd one.
static constexpr unsigned MaxSources = 32;

void Sources::add(const Value &V, unsigned Depth) {
  if (Constants.size() + Others >= MaxSources || isa<UndefValue>(V))
    return;
  if (isa<ConstantInt, ConstantPointerNull>(V)) {
    Constants.push_back(cast<Constant>(&V));
  } else if (Depth > 0 && isa<PHINode, SelectInst>(V)) {
    const auto &Merge = cast<Instruction>(V);
    unsigned End = std::min(Merge.getNumOperands(), MaxSources);
    for (unsigned I = isa<SelectInst>(V); I < End; ++I)
      add(*Merge.getOperand(I), Depth - 1);
  } else {
    ++Others;
  }
}

/// Identifies a global by itself, and a struct field by its TBAA tag.
static const void *locationKey(const Instruction &Access) {
  if (const auto *Global =
          dyn_cast<GlobalVariable>(getLoadStorePointerOperand(&Access)))
    return Global;
  const MDNode *Tag = Access.getMetadata(LLVMContext::MD_tbaa);
  bool IsField = Tag && Tag->getNumOperands() >= 3 &&
                 Tag->getOperand(0) != Tag->getOperand(1);
  return IsField ? Tag : nullptr;
}

ModuleFacts::ModuleFacts(const Module &M) {
  for (const Function &F : M) {
    for (const Instruction &I : instructions(F)) {
      if (isa<LoadInst, StoreInst>(I)) {
        const void *Key = locationKey(I);
        if (Key && isa<LoadInst>(I))
          ++Locations[Key].Loads;
        else if (Key)
          Locations[Key].Stored.add(*I.getOperand(0));
        continue;
      }
      const auto *Call = dyn_cast<CallBase>(&I);
      const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
      if (!Callee || Callee->isIntrinsic())
        continue;
      ++CallSites[Callee];
      if (hasNItemsOrMore(*Callee, 2))
        for (auto [Formal, Actual] : zip(Callee->args(), Call->args()))
          Passed[&Formal].add(*Actual);
    }
  }
}

const LocationFacts *ModuleFacts::location(const Instruction &Access) const {
  auto It = Locations.find(locationKey(Access));
  return It == Locations.end() ? nullptr : &It->second;
}

const Sources *ModuleFacts::passed(const Argument &A) const {
  auto It = Passed.find(&A);
  return It == Passed.end() ? nullptr : &It->second;
}

static Topics readSymbol(const GlobalValue &GV) {
  const auto *Variable = dyn_cast<GlobalVariable>(&GV);
  if (!Variable || !Variable->hasPrivateLinkage())
    return topicsOfName(GV.getName());
  // A private name, such as .str.12, is the compiler's and says nothing.
  const auto *Data = dyn_cast<ConstantDataArray>(Variable->getInitializer());
  return Data && Data->isString() ? topicsOfText(Data->getAsString()) : 0;
}

ModuleFacts::Symbol &ModuleFacts::lookup(const GlobalValue &GV) {
  Symbol *&Slot = Symbols[&GV];
  if (!Slot) {
    Slot = &Storage.emplace_back();
    Slot->ByName = Slot->Facts.About = readSymbol(GV);
  }
  return *Slot;
}

/// Gives a wrapper the topics of what it calls. Only the callees' names count,
/// so that the result does not depend on the order of queries.
void ModuleFacts::readBody(const Function &F, SymbolFacts &Facts) {
  // A larger function that grows a buffer is mostly there to do something else.
  constexpr unsigned MaxWrapperSize = 60;
  Topics OnEntry = 0, Anywhere = 0;
  for (const Instruction &I : instructions(F)) {
    ++Facts.Size;
    if (const auto *Return = dyn_cast<ReturnInst>(&I))
      if (const Value *Result = Return->getReturnValue())
        Facts.Returned.add(*Result);
    if (Facts.Size > MaxWrapperSize || !isa<CallBase, LoadInst>(I))
      continue;
    for (const Value *Operand : I.operand_values())
      if (const auto *GV = dyn_cast<GlobalValue>(Operand))
        (I.getParent()->isEntryBlock() ? OnEntry : Anywhere) |=
            lookup(*GV).ByName;
  }
  Facts.About |=
      OnEntry & (bit(Topic::Error) | bit(Topic::Stderr) | bit(Topic::Grow) |
                 bit(Topic::Allocate) | bit(Topic::Log));
  if (Facts.Size <= MaxWrapperSize && (Anywhere & bit(Topic::Grow)))
    Facts.About |= bit(Topic::Slow);
}

const SymbolFacts &ModuleFacts::symbol(const GlobalValue &GV) {
  Symbol &S = lookup(GV);
  if (const auto *F = dyn_cast<Function>(&GV); F && !S.BodyRead) {
    S.BodyRead = true;
    readBody(*F, S.Facts);
  }
  return S.Facts;
}
