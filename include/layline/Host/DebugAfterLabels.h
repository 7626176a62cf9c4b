//===- DebugAfterLabels.h - Keep -g from moving code ------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// MachineSink puts an instruction behind the labels that begin a block, but
// stops looking at a debug instruction. So -g can change where it lands, and
// with that the code. Our weights lead it to such blocks where its own would
// not, so we bring the labels to the front first:
//
//   DBG_VALUE %0                    EH_LABEL
//   EH_LABEL            ==>         DBG_VALUE %0
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_HOST_DEBUGAFTERLABELS_H
#define LAYLINE_HOST_DEBUGAFTERLABELS_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/CodeGen/MachineFunction.h"

namespace layline::host {

/// Returns true if \p MF changed.
inline bool moveDebugAfterLabels(llvm::MachineFunction &MF) {
  using namespace llvm;
  bool Changed = false;
  for (MachineBasicBlock &MBB : MF) {
    auto First = MBB.SkipPHIsAndLabels(MBB.begin());
    auto Code = MBB.SkipPHIsLabelsAndDebug(First);
    SmallVector<MachineInstr *, 2> Labels;
    for (MachineInstr &MI : make_range(First, Code))
      if (MI.isLabel())
        Labels.push_back(&MI);
    for (MachineInstr *Label : Labels)
      MBB.splice(First, &MBB, Label);
    Changed |= !Labels.empty();
  }
  return Changed;
}

} // namespace layline::host

#endif // LAYLINE_HOST_DEBUGAFTERLABELS_H
