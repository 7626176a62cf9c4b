//===- FunctionOrder.cpp - Layout across functions ------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/CodeGen/FunctionOrder.h"
#include "layline/Estimate/Frequency/CallFrequencies.h"
#include "layline/Support/Eligibility.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Transforms/Utils/CodeLayout.h"

using namespace llvm;
using namespace layline;

/// Counts are integers, in these parts of one call.
static constexpr double CountScale = 64;

static uint64_t toCount(double Frequency) {
  return std::min(Frequency * CountScale, 1e12);
}

/// The user has said where these go, or that they are to stay as written.
static bool isPinned(const Function &F) { return F.hasSection() || whyOff(F); }

static void assignSection(Function &F, const FunctionFrequency &Frequency) {
  if (isPinned(F) || F.getSectionPrefix() || F.hasFnAttribute(Attribute::Hot))
    return;
  if (toCount(Frequency.Running) == 0)
    F.setSectionPrefix(Frequency.StartUp > Frequency.Running ? "startup"
                                                             : "unlikely");
}

static void sortModule(Module &M, const CallFrequencies &Frequencies) {
  constexpr uint64_t BytesPerInstruction = 4;
  std::vector<uint64_t> Sizes, Counts, Offsets;
  std::vector<codelayout::EdgeCount> Calls;
  for (const auto &[F, Frequency] : Frequencies) {
    uint64_t Caller = Sizes.size();
    Sizes.push_back(BytesPerInstruction * F->getInstructionCount());
    Counts.push_back(toCount(Frequency.Running));
    for (auto [Callee, PerCall] : Frequency.Callees) {
      uint64_t Index = Frequencies.find(Callee) - Frequencies.begin();
      if (Index == Frequencies.size())
        continue;
      Calls.push_back({Caller, Index, toCount(Frequency.Running * PerCall)});
      Offsets.push_back(Sizes.back() / 2);
    }
  }
  Module::FunctionListType &List = M.getFunctionList();
  for (uint64_t Index :
       codelayout::computeCacheDirectedLayout(Sizes, Counts, Calls, Offsets))
    if (Function *F = Frequencies.begin()[Index].first; !isPinned(*F))
      List.splice(List.end(), List, F->getIterator());
}

/// lld orders sections by this list, across all of its inputs.
static void recordCalls(Module &M, const CallFrequencies &Frequencies) {
  constexpr StringLiteral Flag = "CG Profile";
  LLVMContext &Context = M.getContext();
  SmallVector<Metadata *, 0> Edges;
  for (const auto &[F, Frequency] : Frequencies)
    for (auto [Callee, PerCall] : Frequency.Callees) {
      uint64_t Count = toCount(Frequency.Running * PerCall);
      if (Count == 0 || Callee == F || isPinned(*F) || isPinned(*Callee))
        continue;
      Edges.push_back(MDNode::get(
          Context, {ValueAsMetadata::get(F), ValueAsMetadata::get(Callee),
                    ConstantAsMetadata::get(
                        ConstantInt::get(Type::getInt64Ty(Context), Count))}));
    }
  if (!Edges.empty() && !M.getModuleFlag(Flag))
    M.addModuleFlag(Module::Append, Flag, MDTuple::getDistinct(Context, Edges));
}

bool layline::orderFunctions(Module &M, const TargetMachine &TM) {
  if (M.getProfileSummary(/*IsCS=*/false) ||
      !isSupportedTarget(M.getTargetTriple()))
    return false;
  CallFrequencies Frequencies = estimateCallFrequencies(M);
  if (Frequencies.empty())
    return false;
  for (const auto &[F, Frequency] : Frequencies)
    assignSection(*F, Frequency);
  sortModule(M, Frequencies);
  // The GNU assembler does not know the directive.
  if (!TM.Options.DisableIntegratedAS)
    recordCalls(M, Frequencies);
  return true;
}
