//===- FunctionOrder.cpp - Layout across functions ------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/CodeGen/FunctionOrder.h"
#include "layline/Estimate/Frequency/Frequencies.h"
#include "layline/Support/Eligibility.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Debug.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Transforms/Utils/CodeLayout.h"

using namespace llvm;
using namespace layline;

#define DEBUG_TYPE "layline-function-order"

STATISTIC(NumMoved, "Functions put in a section for cold or start-up code");

/// Counts are integers, in these parts of one call.
static constexpr double CountScale = 64;

static uint64_t toCount(double Frequency) {
  return std::min(Frequency * CountScale, 1e12);
}

/// The user has said where these go, or that they are to stay as written.
static bool isPinned(const Function &F) { return F.hasSection() || whyOff(F); }

static void assignSection(Function &F, Frequencies &Heat) {
  LLVM_DEBUG(dbgs() << F.getName() << " runs " << Heat.runs(F) << " times\n");
  if (isPinned(F) || F.getSectionPrefix() || F.hasFnAttribute(Attribute::Hot) ||
      toCount(Heat.runs(F)) > 0)
    return;
  ++NumMoved;
  F.setSectionPrefix(Heat.runsAtStartUp(F) > Heat.runs(F) ? "startup"
                                                          : "unlikely");
}

namespace {
/// All the calls from one function to another.
struct CallEdge {
  Function *Caller, *Callee;
  uint64_t Count;
};
} // namespace

static void sortModule(Module &M, ArrayRef<Function *> Functions,
                       ArrayRef<CallEdge> Edges, Frequencies &Heat) {
  constexpr uint64_t BytesPerInstruction = 4;
  DenseMap<const Function *, uint64_t> Indices;
  std::vector<uint64_t> Sizes, Counts, Offsets;
  for (Function *F : Functions) {
    Indices[F] = Sizes.size();
    Sizes.push_back(BytesPerInstruction * F->getInstructionCount());
    Counts.push_back(toCount(Heat.runs(*F)));
  }
  std::vector<codelayout::EdgeCount> Calls;
  for (const CallEdge &Edge : Edges)
    if (Indices.contains(Edge.Callee)) {
      Calls.push_back({Indices[Edge.Caller], Indices[Edge.Callee], Edge.Count});
      // Where in the caller the call will stand is not known yet.
      Offsets.push_back(Sizes[Indices[Edge.Caller]] / 2);
    }
  Module::FunctionListType &List = M.getFunctionList();
  for (uint64_t Index :
       codelayout::computeCacheDirectedLayout(Sizes, Counts, Calls, Offsets))
    if (Function *F = Functions[Index]; !isPinned(*F))
      List.splice(List.end(), List, F->getIterator());
}

/// lld orders sections by this list, across all of its inputs.
static void recordCalls(Module &M, ArrayRef<CallEdge> Edges) {
  constexpr StringLiteral Flag = "CG Profile";
  LLVMContext &Context = M.getContext();
  SmallVector<Metadata *, 0> Nodes;
  for (auto [Caller, Callee, Count] : Edges)
    if (Count && Callee != Caller && !isPinned(*Caller) && !isPinned(*Callee))
      Nodes.push_back(MDNode::get(
          Context, {ValueAsMetadata::get(Caller), ValueAsMetadata::get(Callee),
                    ConstantAsMetadata::get(
                        ConstantInt::get(Type::getInt64Ty(Context), Count))}));
  if (!Nodes.empty() && !M.getModuleFlag(Flag))
    M.addModuleFlag(Module::Append, Flag, MDTuple::getDistinct(Context, Nodes));
}

bool layline::orderFunctions(Module &M, const TargetMachine *TM) {
  if (M.getProfileSummary(/*IsCS=*/false) ||
      !isSupportedTarget(M.getTargetTriple()))
    return false;
  Frequencies Heat(M);
  SmallVector<Function *, 0> Functions;
  SmallVector<CallEdge, 0> Edges;
  for (Function &F : M) {
    if (F.isDeclarationForLinker())
      continue;
    Functions.push_back(&F);
    assignSection(F, Heat);
    for (auto [Value, Calls] : Heat.callees(F))
      if (auto *Callee = dyn_cast<Function>(Value))
        Edges.push_back({&F, Callee, toCount(Heat.runs(F) * Calls)});
  }
  if (Functions.empty())
    return false;
  sortModule(M, Functions, Edges, Heat);
  // The GNU assembler does not know the directive.
  if (!TM || !TM->Options.DisableIntegratedAS)
    recordCalls(M, Edges);
  return true;
}
