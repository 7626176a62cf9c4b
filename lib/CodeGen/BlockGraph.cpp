//===- BlockGraph.cpp - Machine blocks as a flow graph --------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/CodeGen/BlockGraph.h"
#include "Branches.h"
#include "llvm/CodeGen/MachineBlockFrequencyInfo.h"
#include "llvm/CodeGen/MachineBranchProbabilityInfo.h"

using namespace llvm;
using namespace layline;

/// Landing pads and the targets of jump tables and of asm goto are reached by a
/// jump wherever they stand.
static EdgeKind edgeKind(const MachineBasicBlock &From, const Branches &Ending,
                         const MachineBasicBlock &To) {
  if (!Ending.Analyzable || To.isEHPad())
    return EdgeKind::JumpOnly;
  if (!Ending.Condition.empty())
    return EdgeKind::Conditional;
  bool IsNext = &To == (Ending.Taken ? Ending.Taken : From.getNextNode());
  return IsNext ? EdgeKind::Unconditional : EdgeKind::JumpOnly;
}

BlockGraph::BlockGraph(MachineFunction &MF, const BlockSizes &Sizes,
                       const MachineBlockFrequencyInfo &MBFI)
    : MF(MF), MBFI(MBFI), NodeOf(MF.getNumBlockIDs()) {
  // Edges hold block numbers until every block has its node.
  Flow.Sizes.reserve(MF.size());
  Flow.Edges.reserve(2 * MF.size());
  bool GluedToLast = false;
  for (MachineBasicBlock &MBB : MF) {
    if (!GluedToLast) {
      NodeStarts.push_back(Blocks.size());
      Flow.Sizes.push_back(0);
    }
    uint32_t Node = NodeOf[MBB.getNumber()] = Flow.Sizes.size() - 1;
    Flow.Sizes[Node] += Sizes[MBB.getNumber()];

    Branches Ending(MBB);
    Blocks.push_back({&MBB, Ending.Analyzable});
    // No jump can be added to a block that the target cannot analyse, such as
    // one with a conditional tail call, so it has to keep its neighbour.
    GluedToLast = !Ending.Analyzable && runsOffEnd(MBB);

    BlockFrequency Frequency = MBFI.getBlockFreq(&MBB);
    for (auto It = MBB.succ_begin(), End = MBB.succ_end(); It != End; ++It) {
      if (GluedToLast && *It == MBB.getNextNode())
        continue;
      // Even the coldest edge should hold its blocks together.
      uint64_t Count = std::max<uint64_t>(
          (Frequency * MBB.getSuccProbability(It)).getFrequency(), 1);
      Flow.Edges.push_back({Node, static_cast<uint32_t>((*It)->getNumber()),
                            Count, edgeKind(MBB, Ending, **It)});
    }
  }
  NodeStarts.push_back(Blocks.size());

  for (FlowEdge &Edge : Flow.Edges) {
    const MachineBasicBlock *Target = MF.getBlockNumbered(Edge.Dst);
    Edge.Dst = NodeOf[Edge.Dst];
    if (Blocks[NodeStarts[Edge.Dst]].MBB != Target)
      Edge.Kind = EdgeKind::JumpOnly;
  }
}

uint32_t BlockGraph::nodeOf(const MachineBasicBlock &MBB) const {
  return NodeOf[MBB.getNumber()];
}

/// Where neither successor follows a block, the likelier one gets the first
/// branch, so that it is reached in one instruction.
static void testLikelierFirst(MachineBasicBlock &MBB,
                              const MachineBranchProbabilityInfo &MBPI) {
  const TargetInstrInfo &TII = instrInfo(MBB);
  Branches Ending(MBB);
  if (!Ending.Analyzable || !Ending.Otherwise ||
      MBPI.getEdgeProbability(&MBB, Ending.Taken) >=
          MBPI.getEdgeProbability(&MBB, Ending.Otherwise) ||
      TII.reverseBranchCondition(Ending.Condition))
    return;
  DebugLoc Location = MBB.findBranchDebugLoc();
  TII.removeBranch(MBB);
  TII.insertBranch(MBB, Ending.Otherwise, Ending.Taken, Ending.Condition,
                   Location);
}

void BlockGraph::apply(ArrayRef<uint32_t> Nodes) {
  assert(Nodes.size() == Flow.Sizes.size() && Nodes.front() == 0 &&
         "not an order of this graph");
  for (uint32_t Node : Nodes)
    for (MachineBasicBlock *MBB : blocks(Node))
      if (MBB != &MF.back())
        MF.splice(MF.end(), MBB);

  for (auto [I, B] : enumerate(Blocks)) {
    MachineBasicBlock *OldNext =
        I + 1 < Blocks.size() ? Blocks[I + 1].MBB : nullptr;
    if (!B.Analyzable || B.MBB->getNextNode() == OldNext)
      continue;
    B.MBB->updateTerminator(OldNext);
    testLikelierFirst(*B.MBB, *MBFI.getMBPI());
  }
}
