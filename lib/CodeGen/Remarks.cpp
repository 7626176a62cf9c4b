//===- Remarks.cpp - Say what placement did, and why ----------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Remarks.h"
#include "Branches.h"
#include "layline/CodeGen/Alignment.h"
#include "layline/CodeGen/Frequencies.h"
#include "layline/Support/Eligibility.h"
#include "layline/Support/Probability.h"
#include "llvm/CodeGen/MachineOptimizationRemarkEmitter.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Function.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace layline;
using Field = DiagnosticInfoOptimizationBase::Argument;

static bool remarksAreOn(MachineFunction &MF) {
  return MachineOptimizationRemarkEmitter(MF, nullptr)
      .allowExtraAnalysis(RemarkPassName);
}

/// Starts a remark with \p Verb and the name of the function.
template <typename RemarkT>
static RemarkT about(MachineFunction &MF, StringRef Name, StringRef Verb) {
  return RemarkT(RemarkPassName, Name, MF.getFunction().getSubprogram(),
                 &MF.front())
         << Verb << " " << Field("Function", MF.getName()) << ": ";
}

static MachineOptimizationRemarkMissed keptLayout(MachineFunction &MF,
                                                  StringRef Reason) {
  return about<MachineOptimizationRemarkMissed>(MF, "LeftAlone",
                                                "kept LLVM's layout of")
         << Field("Reason", Reason);
}

void PlacementRemarks::leftAlone(StringRef Reason) {
  if (remarksAreOn(MF))
    MF.getFunction().getContext().diagnose(keptLayout(MF, Reason));
}

void PlacementRemarks::notSplit(StringRef Reason) {
  if (remarksAreOn(MF))
    MF.getFunction().getContext().diagnose(
        about<MachineOptimizationRemarkMissed>(MF, "NotSplit", "did not split")
        << Field("Reason", Reason));
}

static Field decimal(StringRef Key, double Value) {
  return {Key, formatv("{0:F2}", Value).str()};
}

/// The count of an edge that is taken once in each call. This leaves room for
/// deep loops above and for cold paths below.
static constexpr double OncePerCall = 1 << 20;

static double probability(const MachineBasicBlock &MBB,
                          MachineBasicBlock::const_succ_iterator To) {
  return toDouble(MBB.getSuccProbability(To));
}

/// Finds the original of each copy, and moves to the copy the runs that it took
/// over. LLVM's analysis cannot do this: a copy often makes a loop irreducible,
/// and its guess for such a loop can be off by half.
void PlacementRemarks::traceCopies() {
  struct Copy {
    const MachineBasicBlock *From, *MBB;
    double Probability;
  };
  std::vector<Copy> Copies;
  std::vector<const MachineBasicBlock *> Originals(OldSuccessors.size());
  for (const auto &[MBB, T] : Traces)
    Originals[T.Id] = MBB;
  // A copy comes after its one predecessor, and has its original's place among
  // the successors of that block.
  for (const MachineBasicBlock &MBB : MF)
    for (const auto *It = MBB.succ_begin(); It != MBB.succ_end(); ++It) {
      if (Traces.contains(*It))
        continue;
      unsigned Origin =
          OldSuccessors[Traces.at(&MBB).Origin][It - MBB.succ_begin()];
      Traces.try_emplace(*It, Trace{Origin, Traces.size(), 0});
      Copies.push_back({&MBB, *It, probability(MBB, It)});
    }

  // A predecessor may itself lose runs to a copy, so this has to settle.
  constexpr unsigned Rounds = 32;
  for (unsigned Round = 0; Round < Rounds; ++Round)
    for (const Copy &C : Copies) {
      Trace &T = Traces[C.MBB];
      double &Left = Traces[Originals[T.Origin]].Runs;
      double Moved =
          std::min(Left, Traces[C.From].Runs * C.Probability - T.Runs);
      T.Runs += Moved;
      Left -= Moved;
    }
}

/// Returns the flow of \p Graph, scaled from the frequencies that it was built
/// with to the traced ones.
FlowGraph
PlacementRemarks::tracedFlow(const BlockGraph &Graph,
                             const MachineBlockFrequencyInfo &MBFI) const {
  FlowGraph Flow = Graph.flow();
  for (FlowEdge &Edge : Flow.Edges) {
    const MachineBasicBlock *From = *Graph.blocks(Edge.Src).begin();
    double Share =
        static_cast<double>(Edge.Count) /
        std::max<uint64_t>(MBFI.getBlockFreq(From).getFrequency(), 1);
    Edge.Count = std::min(Share * Traces.at(From).Runs * OncePerCall, 0x1p63);
  }
  return Flow;
}

PlacementRemarks::Snapshot
PlacementRemarks::snapshot(const FlowGraph &Flow,
                           const BlockSizes &Sizes) const {
  Snapshot S;
  S.Score = score(Flow, identityOrder(Flow.Sizes.size()), Model) / OncePerCall;
  for (const MachineBasicBlock &MBB : MF) {
    const Trace &T = Traces.at(&MBB);
    S.Bytes += paddingBefore(MBB, S.Bytes);
    S.Bytes += Sizes[MBB.getNumber()];

    const MachineBasicBlock *Next =
        runsOffEnd(MBB) ? MBB.getNextNode() : nullptr;
    for (const auto *It = MBB.succ_begin(); It != MBB.succ_end(); ++It) {
      // It is the unwinder that goes to a landing pad.
      if (*It == Next || (*It)->isEHPad())
        continue;
      S.Jumps += T.Runs * probability(MBB, It);
    }
  }
  return S;
}

void PlacementRemarks::before(const BlockGraph &Graph, const Order &New,
                              const ScoreModel &Model,
                              MachineBlockFrequencyInfo &MBFI) {
  if (!remarksAreOn(MF))
    return;
  this->Model = Model;
  Reordered = !is_sorted(New);
  for (const MachineBasicBlock &MBB : MF) {
    unsigned Position = Traces.size();
    Traces[&MBB] = {Position, Position,
                    MBFI.getBlockFreqRelativeToEntryBlock(&MBB)};
  }
  for (const MachineBasicBlock &MBB : MF) {
    auto &Successors = OldSuccessors.emplace_back();
    for (const MachineBasicBlock *To : MBB.successors())
      Successors.push_back(Traces.at(To).Id);
  }
  Old = snapshot(tracedFlow(Graph, MBFI), Sizer.measure(MF));
}

void PlacementRemarks::after() {
  if (!Old)
    return;
  traceCopies();
  MachineFrequencies Frequencies(MF);
  const MachineBlockFrequencyInfo &MBFI = Frequencies.Blocks;
  BlockSizes Sizes = Sizer.measure(MF);
  FlowGraph Flow = tracedFlow(BlockGraph(MF, Sizes, MBFI), MBFI);
  Snapshot New = snapshot(Flow, Sizes);
  double Bound =
      std::max(New.Score, scoreUpperBound(Flow, Model) / OncePerCall);
  double Gap = Bound > 0 ? 100 * (1 - New.Score / Bound) : 0;

  auto Emit = [&](auto Remark) {
    Remark << "score per call " << decimal("OldScore", Old->Score) << " -> "
           << decimal("NewScore", New.Score) << ", within "
           << decimal("Gap", Gap) << "% of the best possible; jumps per call "
           << decimal("OldJumps", Old->Jumps) << " -> "
           << decimal("NewJumps", New.Jumps)
           << DiagnosticInfoOptimizationBase::setExtraArgs()
           << Field("OldBytes", Old->Bytes) << Field("NewBytes", New.Bytes);
    MF.getFunction().getContext().diagnose(Remark);
  };
  if (Reordered)
    Emit(about<MachineOptimizationRemark>(MF, "Reordered", "reordered"));
  else if (MF.size() > OldSuccessors.size())
    Emit(about<MachineOptimizationRemark>(MF, "Copied", "copied blocks in"));
  else
    Emit(keptLayout(MF, "no better order was found") << "; ");
}
