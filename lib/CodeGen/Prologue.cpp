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

static bool setsUpFrame(const MachineBasicBlock &MBB) {
  // Unwind directives do not count, since -g can add them.
  return any_of(MBB.instrs(), [](const MachineInstr &MI) {
    return MI.getFlag(MachineInstr::FrameSetup) && !MI.isCFIInstruction();
  });
}

static bool dependsOnOrder(const MachineFunction &MF) {
  return MF.getTarget().Options.EnableCFIFixup &&
         any_of(drop_begin(MF), setsUpFrame);
}

bool layline::pinPrologue(MachineFunction &MF) {
  if (!dependsOnOrder(MF))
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
  if (!dependsOnOrder(MF))
    return;
  // A prologue that probes the stack in a loop has several blocks.
  for (const MachineBasicBlock *MBB :
       ReversePostOrderTraversal<const MachineFunction *>(&MF))
    if (setsUpFrame(*MBB))
      Prologue.push_back(MBB);

  df_iterator_default_set<const MachineBasicBlock *> Seen;
  Seen.insert(Prologue.begin(), Prologue.end());
  Frameless.insert_range(depth_first_ext(&MF.front(), Seen));
}

void PrologueConstraint::enforce(const BlockGraph &Graph, Order &Nodes) const {
  if (isTrivial())
    return;
  SmallSetVector<uint32_t, 2> PrologueNodes;
  for (const MachineBasicBlock *MBB : Prologue)
    PrologueNodes.insert(Graph.nodeOf(*MBB));
  auto MayPrecede = [&](uint32_t Node) {
    return all_of(Graph.blocks(Node), [&](const MachineBasicBlock *MBB) {
      return Frameless.contains(MBB);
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
