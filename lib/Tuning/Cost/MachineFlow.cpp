//===- MachineFlow.cpp - Frequencies of final machine code ----------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// All machine copies of an IR instruction together run as often as its
// frequency scope says, so each gives a sample of its block's frequency.
// Samples disagree where code has moved: a load hoisted out of a loop still
// claims the loop's frequency. A block therefore takes the weighted median of
// its samples. The flow inference of LLVM's sample profiles then fills in
// blocks without samples, and makes inflow equal outflow.
//
//===----------------------------------------------------------------------===//

#include "FrequencyScopes.h"
#include "MachineAnalysis.h"
#include "layline/Support/Probability.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/CodeGen/MachineBlockFrequencyInfo.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/Transforms/Utils/SampleProfileInference.h"

using namespace llvm;
using namespace layline;

#define DEBUG_TYPE "layline-cost"

STATISTIC(NumTooLarge, "Functions too large for flow inference");

/// The width of a copy that rotation or peeling has put before its loop.
static constexpr unsigned FirstTurn = 0;

namespace {
/// An instruction of the unoptimised IR, and the blocks that hold its copies.
struct Origin {
  struct Copy {
    const MachineBasicBlock *Block;
    /// Runs of the source instruction for each run of the block.
    double Factor;
    /// Of its first machine instruction there.
    unsigned Opcode;
    /// The turns of the source's loop that one turn of its own does, or
    /// FirstTurn.
    unsigned Width;
  };
  double Frequency = 0, Turns = 0;
  bool Pinned = false;
  SmallVector<Copy, 1> Copies;
};

struct Sample {
  double Runs, Weight;
};
} // namespace

const Loop *layline::loopOf(const MachineBasicBlock &MBB,
                            const LoopInfo &Loops) {
  if (MBB.getBasicBlock() || MBB.pred_empty() || MBB.succ_empty())
    return Loops.getLoopFor(MBB.getBasicBlock());
  // It splits an edge.
  const Loop *L = Loops.getLoopFor((*MBB.pred_begin())->getBasicBlock());
  while (L && !L->contains((*MBB.succ_begin())->getBasicBlock()))
    L = L->getParentLoop();
  return L;
}

/// Returns false for instructions that the back end makes up, since they borrow
/// the debug location of a neighbour.
static bool comesFromSource(const MachineInstr &MI) {
  return !MI.isMetaInstruction() && !MI.isUnconditionalBranch() &&
         (MI.isCall() || !MI.isReturn()) && !MI.isMoveReg() &&
         !MI.isMoveImmediate() && !MI.getFlag(MachineInstr::FrameSetup) &&
         !MI.getFlag(MachineInstr::FrameDestroy);
}

/// Unrolling by 4 puts a duplication factor of 4 on each copy. That is right if
/// the copies share a block, but in four blocks each stands for one iteration.
static void spreadFactors(Origin &O, const LoopInfo &Loops) {
  SmallDenseMap<std::pair<const Loop *, unsigned>, unsigned, 4> Blocks;
  auto Peers = [&](const Origin::Copy &C) -> unsigned & {
    return Blocks[{loopOf(*C.Block, Loops), C.Factor}];
  };
  for (const Origin::Copy &C : O.Copies)
    ++Peers(C);
  for (Origin::Copy &C : O.Copies)
    C.Factor = std::max(C.Factor / Peers(C), 1.0);
}

/// One instruction can become several blocks in a row, as a switch or a select
/// does. Those are not copies, among which its runs are divided.
static void dropContinuations(Origin &O) {
  if (O.Copies.size() == 1)
    return;
  SmallDenseMap<const MachineBasicBlock *, unsigned, 8> Opcodes;
  for (const Origin::Copy &C : O.Copies)
    Opcodes[C.Block] = C.Opcode;
  auto Continues = [&](const Origin::Copy &C) {
    return all_of(C.Block->predecessors(),
                  [&](const MachineBasicBlock *From) {
                    auto It = Opcodes.find(From);
                    return From != C.Block && It != Opcodes.end() &&
                           (It->second != C.Opcode ||
                            From->getBasicBlock() == C.Block->getBasicBlock());
                  }) &&
           !C.Block->pred_empty();
  };
  if (!all_of(O.Copies, Continues))
    erase_if(O.Copies, Continues);
}

static void findFirstTurns(Origin &O, const LoopInfo &Loops) {
  auto Plain = make_filter_range(
      O.Copies, [](const Origin::Copy &C) { return C.Width == 1; });
  auto Depth = [&](const Origin::Copy &C) {
    const Loop *L = loopOf(*C.Block, Loops);
    return L ? L->getLoopDepth() : 0;
  };
  unsigned Deepest = 0;
  for (const Origin::Copy &C : Plain)
    Deepest = std::max(Deepest, Depth(C));
  for (Origin::Copy &C : Plain)
    if (O.Turns > 0 && Depth(C) < Deepest)
      C.Width = FirstTurn;
}

/// Returns true if the runs of each copy follow from the source's alone.
static bool isDetermined(const Origin &O) {
  SmallDenseSet<unsigned, 4> Widths;
  return all_of(O.Copies, [&](const Origin::Copy &C) {
    return Widths.insert(C.Width).second;
  });
}

static std::vector<Origin> findOrigins(const MachineFunction &MF,
                                       const LoopInfo &Loops,
                                       ScopeReader &Scopes) {
  std::vector<Origin> Origins;
  DenseMap<std::pair<unsigned, unsigned>, unsigned> Indices;
  for (const MachineBasicBlock &MBB : MF)
    for (const MachineInstr &MI : MBB.instrs()) {
      const DILocation *Location = MI.getDebugLoc();
      std::optional<ScopeReader::Instance> Scope = Scopes.instanceAt(Location);
      if (!Scope || !comesFromSource(MI))
        continue;
      auto [It, IsNew] = Indices.try_emplace(
          {Scope->Number, Location->getColumn()}, Origins.size());
      Origin &O = IsNew ? Origins.emplace_back() : Origins[It->second];
      O.Frequency = Scope->Frequency;
      O.Turns = Scope->Of.Turns;
      unsigned Width = Location->getDuplicationFactor();
      O.Pinned |= MI.isCall() || MI.mayStore() || MI.isBranch();
      if (O.Copies.empty() || O.Copies.back().Block != &MBB)
        O.Copies.push_back({&MBB, double(Width), MI.getOpcode(), Width});
    }
  for (Origin &O : Origins) {
    dropContinuations(O);
    spreadFactors(O, Loops);
    findFirstTurns(O, Loops);
  }
  return Origins;
}

static double weightedMedian(MutableArrayRef<Sample> Samples) {
  sort(Samples, [](Sample A, Sample B) { return A.Runs < B.Runs; });
  double Rest = 0;
  for (Sample V : Samples)
    Rest += V.Weight / 2;
  for (Sample V : Samples) {
    Rest -= V.Weight;
    if (Rest <= 0)
      return V.Runs;
  }
  return Samples.back().Runs;
}

/// Returns the share of a loop's turns that fall in whole groups of \p Width,
/// if its lengths are geometrically distributed about \p Turns.
static double shareInGroups(double Turns, unsigned Width) {
  double FillsGroup = std::pow(Turns / (Turns + 1), Width);
  return Turns > 0 && FillsGroup < 1
             ? Width * FillsGroup / (1 - FillsGroup) / Turns
             : Turns > 0;
}

/// Returns the runs of each copy of \p O. A vector or unrolled loop takes the
/// turns that fill it, and leaves the rest to the narrower loops. Copies of one
/// width divide their part in proportion to \p Prior.
static SmallVector<double, 2> divideRuns(const Origin &O,
                                         ArrayRef<double> Prior) {
  struct Version {
    double Prior = 0, Share = 0;
  };
  std::map<unsigned, Version, std::greater<>> ByWidth;
  for (const Origin::Copy &C : O.Copies)
    ByWidth[C.Width].Prior += Prior[C.Block->getNumber()] * C.Factor;
  double InLoop = ByWidth.contains(FirstTurn) ? O.Turns / (O.Turns + 1) : 1;
  unsigned Narrowest = 0;
  for (unsigned Width : make_first_range(ByWidth))
    Narrowest = Width == FirstTurn ? Narrowest : Width;
  double Taken = 0;
  for (auto &[Width, Own] : ByWidth) {
    double SoFar = Width == FirstTurn ? 1
                   : Width == Narrowest
                       ? InLoop
                       : InLoop * shareInGroups(O.Turns, Width);
    Own.Share = std::max(SoFar - Taken, 0.0);
    Taken += Own.Share;
  }
  return map_to_vector<2>(O.Copies, [&](const Origin::Copy &C) {
    const Version &Own = ByWidth[C.Width];
    return O.Frequency * Own.Share * Prior[C.Block->getNumber()] / Own.Prior;
  });
}

/// Returns each block's median sample, if it has any.
static std::vector<std::optional<double>> sampleBlocks(ArrayRef<Origin> Origins,
                                                       ArrayRef<double> Prior) {
  // Trust calls, stores and branches more: they are seldom hoisted or sunk.
  constexpr double PinnedWeight = 4;
  std::vector<SmallVector<Sample, 8>> Samples(Prior.size());
  for (const Origin &O : Origins)
    for (auto [C, Runs] : zip(O.Copies, divideRuns(O, Prior)))
      Samples[C.Block->getNumber()].push_back(
          {Runs, (O.Pinned ? PinnedWeight : 1) / O.Copies.size()});
  std::vector<std::optional<double>> Runs(Prior.size());
  for (auto [Own, Result] : zip(Samples, Runs))
    if (!Own.empty())
      Result = weightedMedian(Own);
  return Runs;
}

/// Takes the samples as they are, and splits them by branch probability.
static std::vector<BlockFlow>
takeSamples(const MachineFunction &MF, ArrayRef<std::optional<double>> Runs) {
  std::vector<BlockFlow> Flow(Runs.size());
  for (const MachineBasicBlock &MBB : MF) {
    BlockFlow &Own = Flow[MBB.getNumber()];
    Own.Runs = Runs[MBB.getNumber()].value_or(0);
    for (const auto *It = MBB.succ_begin(); It != MBB.succ_end(); ++It)
      Own.Edges.push_back(Own.Runs * toDouble(MBB.getSuccProbability(It)));
  }
  return Flow;
}

/// Where \p Runs allow several flows, as when a loop may be entered seldom or
/// often, this takes the nearest to the branch probabilities.
static std::vector<BlockFlow>
conserveFlow(const MachineFunction &MF, ArrayRef<std::optional<double>> Runs) {
  // The inference works on integers, whose sum must stay far below 2^50.
  double Total = 1;
  for (std::optional<double> Own : Runs)
    Total += Own.value_or(0);
  double Scale = 0x1p44 / Total;

  // Node 0 is the caller. A block's node is one more than its number.
  FlowFunction Graph;
  Graph.Blocks.resize(Runs.size() + 1);
  for (auto [Index, Node] : enumerate(Graph.Blocks)) {
    std::optional<double> Own = Index ? Runs[Index - 1] : 1;
    Node.Index = Index;
    Node.HasUnknownWeight = !Own;
    Node.Weight = Own.value_or(0) * Scale;
  }
  auto NodeOf = [](const MachineBasicBlock *MBB) -> uint64_t {
    return MBB->getNumber() + 1;
  };
  Graph.Jumps.push_back({0, NodeOf(&MF.front())});
  std::vector<BlockFlow> Guessed = takeSamples(MF, Runs);
  for (const MachineBasicBlock &MBB : MF)
    for (auto [Succ, Guess] :
         zip(MBB.successors(), Guessed[MBB.getNumber()].Edges)) {
      uint64_t Weight = Guess * Scale;
      Graph.Jumps.push_back({NodeOf(&MBB), NodeOf(Succ), Weight, !Weight});
    }
  for (FlowJump &Jump : Graph.Jumps) {
    Graph.Blocks[Jump.Source].SuccJumps.push_back(&Jump);
    Graph.Blocks[Jump.Target].PredJumps.push_back(&Jump);
  }

  ProfiParams Costs;
  Costs.CostBlockInc = Costs.CostBlockDec = 100;
  // A sample of zero is certain, since no copy of that code ran.
  Costs.CostBlockZeroInc = 10000;
  Costs.CostBlockEntryInc = Costs.CostBlockEntryDec = 150;
  Costs.CostBlockUnknownInc = 1;
  Costs.CostJumpInc = Costs.CostJumpFTInc = 4;
  Costs.CostJumpDec = Costs.CostJumpFTDec = 4;
  applyFlowInference(Costs, Graph);

  std::vector<BlockFlow> Flow(Runs.size());
  for (auto [Node, Block] : zip(drop_begin(Graph.Blocks), Flow)) {
    Block.Runs = Node.Flow / Scale;
    for (const FlowJump *Jump : Node.SuccJumps)
      Block.Edges.push_back(Jump->Flow / Scale);
  }
  return Flow;
}

std::vector<BlockFlow> layline::inferFlow(const MachineFunction &MF,
                                          const LoopInfo &Loops,
                                          const MachineBlockFrequencyInfo &BFI,
                                          ScopeReader &Scopes) {
  // A copy with a prior of zero could never receive a share.
  constexpr double Floor = 1e-9;
  std::vector<Origin> Origins = findOrigins(MF, Loops, Scopes);
  std::vector<double> Prior(MF.getNumBlockIDs(), Floor);
  for (const MachineBasicBlock &MBB : MF)
    Prior[MBB.getNumber()] += BFI.getBlockFreqRelativeToEntryBlock(&MBB);
  // The inference takes quadratic time.
  constexpr size_t MaxBlocks = 5000;
  if (MF.size() > MaxBlocks) {
    ++NumTooLarge;
    return takeSamples(MF, sampleBlocks(Origins, Prior));
  }
  std::vector<Origin> Determined;
  copy_if(Origins, std::back_inserter(Determined), isDetermined);
  std::vector<BlockFlow> Flow =
      conserveFlow(MF, sampleBlocks(Determined, Prior));
  if (Determined.size() == Origins.size())
    return Flow;

  // Repeat with the other samples too. The inferred flow divides them among
  // their copies better than BFI would.
  constexpr unsigned Rounds = 2;
  for (unsigned Round = 0; Round < Rounds; ++Round) {
    for (auto [Own, Block] : zip(Prior, Flow))
      Own = Own * Floor + Block.Runs + Floor * Floor;
    Flow = conserveFlow(MF, sampleBlocks(Origins, Prior));
  }
  return Flow;
}
