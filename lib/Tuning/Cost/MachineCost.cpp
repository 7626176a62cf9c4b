//===- MachineCost.cpp - The cost of one function -------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Tuning/Cost/MachineCost.h"
#include "FrequencyScopes.h"
#include "MachineAnalysis.h"
#include "layline/CodeGen/Frequencies.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetSchedule.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Dominators.h"
#include "llvm/Support/Debug.h"

using namespace llvm;
using namespace layline;

#define DEBUG_TYPE "layline-cost"

STATISTIC(NumCosted, "Functions costed");

bool layline::hasOpcodePrefix(const MachineInstr &MI,
                              ArrayRef<StringRef> Prefixes) {
  StringRef Name =
      MI.getMF()->getSubtarget().getInstrInfo()->getName(MI.getOpcode());
  return any_of(Prefixes, [&](StringRef P) { return Name.starts_with(P); });
}

static double cyclesOf(const MachineInstr &MI, const TargetSchedModel &Model) {
  if (Model.hasInstrSchedModel()) {
    const MCSchedClassDesc *Class = Model.resolveSchedClass(&MI);
    return Class->isValid() ? MCSchedModel::getReciprocalThroughput(
                                  *Model.getSubtargetInfo(), *Class)
                            : 1;
  }
  if (Model.hasInstrItineraries())
    return Model.computeInstrLatency(&MI);
  // LLVM has no scheduling model for SPARC V9. These latencies are near an
  // UltraSPARC III's.
  constexpr double Divide = 70, FloatDivide = 20, Multiply = 6;
  return hasOpcodePrefix(MI, {"SDIV", "UDIV"})           ? Divide
         : hasOpcodePrefix(MI, {"FDIV", "FSQRT"})        ? FloatDivide
         : hasOpcodePrefix(MI, {"MULX", "SMUL", "UMUL"}) ? Multiply
                                                         : 1;
}

/// Returns the cost of one run of \p MBB, whichever successor follows.
static Terms straightLineCost(const MachineBasicBlock &MBB,
                              const TargetSchedModel &Model) {
  constexpr auto Alone = MachineInstr::IgnoreBundle;
  Terms Sum;
  for (const MachineInstr &MI : MBB.instrs()) {
    if (MI.isMetaInstruction() || MI.isBundle())
      continue;
    Sum[Term::Instructions] += 1;
    Sum[Term::Cycles] += cyclesOf(MI, Model);
    Sum[Term::Memory] += MI.mayLoad(Alone) + MI.mayStore(Alone);
    Sum[Term::Jumps] += MI.isCall(Alone) || MI.isReturn(Alone);
  }
  return Sum;
}

/// Returns the symbol that \p MI calls, if this file does not define it.
static StringRef declaredCallee(const MachineInstr &MI) {
  if (!MI.isCall(MachineInstr::IgnoreBundle))
    return "";
  for (const MachineOperand &MO : MI.explicit_operands()) {
    if (MO.isSymbol())
      return MO.getSymbolName();
    if (MO.isGlobal() && isa<Function>(MO.getGlobal()) &&
        MO.getGlobal()->isDeclarationForLinker())
      return GlobalValue::dropLLVMManglingEscape(MO.getGlobal()->getName());
  }
  return "";
}

static bool canMispredict(const MachineInstr &MI) {
  auto IsSymbol = [](const MachineOperand &MO) {
    return MO.isGlobal() || MO.isSymbol();
  };
  return MI.isConditionalBranch() || MI.isIndirectBranch() ||
         (MI.isCall() && none_of(MI.explicit_operands(), IsSymbol));
}

/// Returns the taken jumps and the mispredictions of all runs of \p MBB.
static Terms branchCost(const MachineBasicBlock &MBB, const BlockFlow &Flow,
                        ScopeReader &Scopes) {
  Terms Sum;
  for (const JumpRecord &Jump : takenJumps(MBB, Flow))
    Sum[Term::Jumps] += Jump.Taken;

  double Rate = 0;
  for (const MachineInstr &MI : make_filter_range(MBB, canMispredict))
    if (auto Scope = Scopes.instanceAt(MI.getDebugLoc())) {
      // A loop unrolled N times mispredicts its exit as often as before, in 1/N
      // as many runs of the branch.
      unsigned Factor =
          MBB.isSuccessor(&MBB) ? MI.getDebugLoc()->getDuplicationFactor() : 1;
      Rate = std::max(Rate, Scope->Of.MissRate * Factor);
    }
  Sum[Term::Branches] = Rate * Flow.Runs;
  // The rate is an average over all copies of the branch, and this one may be
  // more biased. Each trip to its rarer successor costs at most two misses.
  if (Flow.Edges.size() == 2 && !MBB.hasEHPadSuccessor())
    Sum[Term::Branches] =
        std::min(Sum[Term::Branches], 2 * *min_element(Flow.Edges));
  return Sum;
}

/// A line is fetched as often as the hottest block in it runs.
static std::vector<double> lineFetches(const MachineFunction &MF,
                                       const BlockSizes &Sizes,
                                       ArrayRef<BlockFlow> Flow) {
  std::vector<double> Lines(divideCeil(sum_of(Sizes), CacheLineBytes));
  uint64_t Address = 0;
  for (const MachineBasicBlock &MBB : MF) {
    uint64_t End = Address + Sizes[MBB.getNumber()];
    for (uint64_t Line = Address / CacheLineBytes; Line * CacheLineBytes < End;
         ++Line)
      Lines[Line] = std::max(Lines[Line], Flow[MBB.getNumber()].Runs);
    Address = End;
  }
  return Lines;
}

/// Returns the cost of the shortest way to a return that is ever taken. \p
/// Costs are for all runs of each block.
static Terms shortestWay(const MachineFunction &MF, ArrayRef<BlockFlow> Flow,
                         ArrayRef<Terms> Costs) {
  std::vector<std::optional<Terms>> To(Flow.size());
  std::optional<Terms> Best;
  auto Offer = [](std::optional<Terms> &Known, const Terms &Way) {
    if (!Known || Way[Term::Instructions] < (*Known)[Term::Instructions])
      Known = Way;
  };
  To[MF.front().getNumber()].emplace();
  for (const MachineBasicBlock *MBB : ReversePostOrderTraversal(&MF)) {
    const BlockFlow &Own = Flow[MBB->getNumber()];
    std::optional<Terms> Way = To[MBB->getNumber()];
    if (!Way || Own.Runs == 0)
      continue;
    Way->add(Costs[MBB->getNumber()], 1 / Own.Runs);
    if (MBB->isReturnBlock())
      Offer(Best, *Way);
    for (const MachineBasicBlock *Next : MBB->successors())
      Offer(To[Next->getNumber()], *Way);
  }
  return Best.value_or(Terms());
}

FunctionCost layline::costOf(MachineFunction &MF, BlockSizer &Sizer,
                             CostDetail Detail) {
  ++NumCosted;
  LLVM_DEBUG(dbgs() << "Costing " << MF.getName() << "\n");
  ScopeReader Scopes(MF.getFunction());
  MachineFrequencies Analyses(MF);
  LoopInfo Loops{DominatorTree(MF.getFunction())};
  std::vector<BlockFlow> Flow = inferFlow(MF, Loops, Analyses.Blocks, Scopes);
  TargetSchedModel Model;
  Model.init(&MF.getSubtarget());

  std::vector<Terms> Blocks(Flow.size());
  FunctionCost Cost;
  Cost.Symbol = MF.getName();
  Cost.IsWeak = MF.getFunction().isWeakForLinker();
  Cost.Source = Scopes.sourceOf(MF.getFunction().getSubprogram());
  for (const MachineBasicBlock &MBB : MF) {
    const BlockFlow &Own = Flow[MBB.getNumber()];
    if (Own.Runs == 0)
      continue;
    Terms &Sum = Blocks[MBB.getNumber()];
    Sum = branchCost(MBB, Own, Scopes);
    Cost.Jumps += Sum[Term::Jumps];
    Cost.CallsMade +=
        Own.Runs * count_if(MBB, [](auto &MI) { return MI.isCall(); });
    Sum.add(straightLineCost(MBB, Model), Own.Runs);
    Cost.Own.add(Sum);
    LLVM_DEBUG(dbgs() << "  " << printMBBReference(MBB) << ": " << Own.Runs
                      << " runs, " << Sum[Term::Cycles] << " cycles\n");
    for (const MachineInstr &MI : MBB.instrs())
      if (StringRef Callee = declaredCallee(MI);
          json::isUTF8(Callee) && !Callee.empty())
        // The optimiser's name for a memcmp that is only tested for zero.
        Cost.Calls[Callee == "bcmp" ? "memcmp" : Callee.str()] += Own.Runs;
  }
  Cost.Shortest = shortestWay(MF, Flow, Blocks);
  Cost.Inlined = findInlinedParts(MF, Flow, Scopes);
  BlockSizes Sizes = Sizer.measure(MF);
  Cost.Bytes = sum_of(Sizes);
  Cost.Lines = lineFetches(MF, Sizes, Flow);
  if (Detail == CostDetail::Blocks)
    Cost.Blocks = recordBlocks(MF, Sizes, Flow, Scopes);
  if (Detail == CostDetail::Loops)
    Cost.Loops = auditLoops(MF, Loops, Flow, Blocks);
  return Cost;
}
