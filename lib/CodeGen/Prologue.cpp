//===- Prologue.cpp - Orders that can be unwound --------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/CodeGen/Prologue.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/MC/MCContext.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace layline;

static bool hasCode(const MachineBasicBlock &MBB, MachineInstr::MIFlag Flag) {
  // Unwind directives do not count, since -g can add them.
  return any_of(MBB.instrs(), [&](const MachineInstr &MI) {
    return MI.getFlag(Flag) && !MI.isCFIInstruction();
  });
}

bool layline::destroysFrame(const MachineBasicBlock &MBB) {
  return hasCode(MBB, MachineInstr::FrameDestroy);
}

bool layline::setsUpFrame(const MachineBasicBlock &MBB) {
  // A prologue may probe the stack in a loop, and end with a directive alone.
  return hasCode(MBB, MachineInstr::FrameSetup) ||
         any_of(MBB.predecessors(), [](const MachineBasicBlock *From) {
           return From->isSuccessor(From) &&
                  hasCode(*From, MachineInstr::FrameSetup);
         });
}

static bool hasLatePrologue(const MachineFunction &MF) {
  return MF.getTarget().Options.EnableCFIFixup &&
         any_of(drop_begin(MF), setsUpFrame);
}

bool layline::pinPrologue(MachineFunction &MF) {
  if (!hasLatePrologue(MF))
    return false;
  // A label has no size, and a block with one is never copied.
  const TargetInstrInfo &TII = *MF.getSubtarget().getInstrInfo();
  for (MachineBasicBlock &MBB : make_filter_range(drop_begin(MF), setsUpFrame))
    BuildMI(MBB, MBB.SkipPHIsAndLabels(MBB.begin()), DebugLoc(),
            TII.get(TargetOpcode::ANNOTATION_LABEL))
        .addSym(MF.getContext().createTempSymbol("prologue"))
        .setMIFlag(MachineInstr::FrameSetup);
  return true;
}

bool layline::unpinPrologue(MachineFunction &MF) {
  if (!MF.getTarget().Options.EnableCFIFixup)
    return false;
  bool Changed = false;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : make_early_inc_range(MBB))
      if (MI.isAnnotationLabel() && MI.getFlag(MachineInstr::FrameSetup)) {
        MI.eraseFromParent();
        Changed = true;
      }
  return Changed;
}

PrologueConstraint::PrologueConstraint(const MachineFunction &MF) {
  bool IsRISCV = MF.getTarget().getTargetTriple().isRISCV();
  if (!IsRISCV && !hasLatePrologue(MF))
    return;
  ReversePostOrderTraversal<const MachineFunction *> Blocks(&MF);
  df_iterator_default_set<const MachineBasicBlock *> Seen;
  for (const MachineBasicBlock *MBB : Blocks)
    if (setsUpFrame(*MBB)) {
      Prologue.push_back(MBB);
      Seen.insert(MBB);
    }
  BeforePrologue.insert_range(depth_first_ext(&MF.front(), Seen));
  if (!IsRISCV)
    return;

  // All paths agree on whether a block has a frame.
  for (const MachineBasicBlock *MBB : Blocks)
    if (destroysFrame(*MBB) ||
        ((MBB->isEntryBlock() || BeginsFrameless.contains(MBB)) &&
         !setsUpFrame(*MBB))) {
      EndsFrameless.insert(MBB);
      BeginsFrameless.insert_range(MBB->successors());
    }
}

bool PrologueConstraint::isMetBy(const MachineFunction &MF) const {
  if (Prologue.empty())
    return true;
  auto Blocks = make_pointer_range(MF);
  auto First = find_if_not(Blocks, [&](const MachineBasicBlock *MBB) {
    return MBB != Prologue.front() && BeforePrologue.contains(MBB);
  });
  return std::mismatch(Prologue.begin(), Prologue.end(), First, Blocks.end())
                 .first == Prologue.end() &&
         none_of(drop_begin(MF), [&](const MachineBasicBlock &MBB) {
           return BeginsFrameless.contains(&MBB) &&
                  !EndsFrameless.contains(MBB.getPrevNode());
         });
}

void PrologueConstraint::enforce(const BlockGraph &Graph, Order &Nodes) const {
  if (Prologue.empty())
    return;
  putPrologueFirst(Graph, Nodes);
  gatherFrameless(Graph, Nodes);
}

void PrologueConstraint::putPrologueFirst(const BlockGraph &Graph,
                                          Order &Nodes) const {
  SmallSetVector<uint32_t, 2> PrologueNodes;
  for (const MachineBasicBlock *MBB : Prologue)
    PrologueNodes.insert(Graph.nodeOf(*MBB));
  auto MayPrecede = [&](uint32_t Node) {
    return all_of(Graph.blocks(Node), [&](const MachineBasicBlock *MBB) {
      return BeforePrologue.contains(MBB);
    });
  };

  // The prologue goes, in one piece, where it began. What stood before it and
  // must not goes last, where it splits none of the prologue's fall-throughs.
  Order Result, Postponed;
  bool PastPrologue = false;
  for (uint32_t Node : Nodes) {
    if (!PrologueNodes.contains(Node))
      (PastPrologue || MayPrecede(Node) ? Result : Postponed).push_back(Node);
    else if (!std::exchange(PastPrologue, true))
      append_range(Result, PrologueNodes);
  }
  append_range(Result, Postponed);
  Nodes = std::move(Result);
}

void PrologueConstraint::gatherFrameless(const BlockGraph &Graph,
                                         Order &Nodes) const {
  // Those that follow a frame go behind the last node that leaves none.
  Order Result, Misplaced;
  size_t Place = 0;
  for (uint32_t Node : Nodes) {
    auto Blocks = Graph.blocks(Node);
    if (Place != Result.size() && BeginsFrameless.contains(*Blocks.begin())) {
      Misplaced.push_back(Node);
      continue;
    }
    Result.push_back(Node);
    if (EndsFrameless.contains(*std::prev(Blocks.end())))
      Place = Result.size();
  }
  Result.insert(Result.begin() + Place, Misplaced.begin(), Misplaced.end());
  Nodes = std::move(Result);
}
