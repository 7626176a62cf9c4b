//===- Splitting.cpp - Move cold code out of the way ----------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/CodeGen/Splitting.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/CodeGen/BasicBlockSectionUtils.h"
#include "llvm/CodeGen/MachineBlockFrequencyInfo.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/IR/Function.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace layline;

MachineBasicBlock *layline::moveColdLast(const BlockGraph &Graph,
                                         const MachineBlockFrequencyInfo &MBFI,
                                         Order &Nodes) {
  // A block behind a hint or an error rule is colder than this, and one behind
  // a single guess of the model is not.
  const BlockFrequency Threshold =
      MBFI.getEntryFreq() * BranchProbability(1, 200);
  // A cold part costs an unwind entry and longer jumps. An empty one would also
  // share its address with its neighbour, and break unwinding there.
  constexpr uint64_t MinColdBytes = 48;

  BitVector IsCold(Nodes.size()), HasPad(Nodes.size());
  for (uint32_t Node = 0; Node < Nodes.size(); ++Node) {
    IsCold[Node] = Node != 0;
    for (const MachineBasicBlock *MBB : Graph.blocks(Node)) {
      // The user may subtract two labels, which must then share a section.
      if (MBFI.getBlockFreq(MBB) >= Threshold || MBB->hasAddressTaken() ||
          MBB->isInlineAsmBrIndirectTarget() || MBB->mayHaveInlineAsmBr())
        IsCold.reset(Node);
      if (MBB->isEHPad())
        HasPad.set(Node);
    }
  }
  // The exception table gives all landing pads one base address.
  if (!HasPad.subsetOf(IsCold))
    IsCold.reset(HasPad);

  uint64_t ColdBytes = 0;
  for (uint32_t Node : IsCold.set_bits())
    ColdBytes += Graph.flow().Sizes[Node];
  if (ColdBytes < MinColdBytes)
    return nullptr;
  auto Cold = [&](uint32_t Node) { return IsCold.test(Node); };
  SmallVector<uint32_t> ColdNodes = filter_to_vector(Nodes, Cold);
  erase_if(Nodes, Cold);
  append_range(Nodes, ColdNodes);
  return *Graph.blocks(ColdNodes.front()).begin();
}

std::optional<StringRef> layline::whyNotSplit(const MachineFunction &MF,
                                              bool LLVMSplits) {
  const TargetMachine &TM = MF.getTarget();
  const Function &F = MF.getFunction();
  if (!TM.getTargetTriple().isX86())
    return "splitting is safe only on x86";
  if (LLVMSplits || TM.Options.EnableMachineFunctionSplitter ||
      TM.getBBSectionsType() != BasicBlockSection::None)
    return "LLVM has been asked to split it";
  if (F.hasSection() || F.hasFnAttribute("implicit-section-name"))
    return "it has been given a section";
  // Statements of assembly may refer to each other's labels, or count on a
  // section that the cold part is not in.
  if (MF.hasInlineAsm())
    return "it has inline assembly";
  if (F.hasGC() || MF.shouldSplitStack() || MF.getFrameInfo().hasStackMap() ||
      MF.getFrameInfo().hasPatchPoint())
    return "a table of its code assumes one range of addresses";
  return std::nullopt;
}

void layline::splitAt(MachineBasicBlock &FirstCold) {
  MachineFunction &MF = *FirstCold.getParent();
  MF.RenumberBlocks();
  MF.setBBSectionsType(BasicBlockSection::Preset);
  for (MachineBasicBlock &MBB : make_range(FirstCold.getIterator(), MF.end()))
    MBB.setSectionID(MBBSectionID::ColdSectionID);
  // The order is right already. This makes the last hot block jump.
  sortBasicBlocksAndUpdateBranches(
      MF, [](const MachineBasicBlock &A, const MachineBasicBlock &B) {
        return A.getNumber() < B.getNumber();
      });
  avoidZeroOffsetLandingPad(MF);
}
