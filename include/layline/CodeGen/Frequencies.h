//===- Frequencies.h - Loops and frequencies, made afresh -------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_CODEGEN_FREQUENCIES_H
#define LAYLINE_CODEGEN_FREQUENCIES_H

#include "llvm/CodeGen/MachineBlockFrequencyInfo.h"
#include "llvm/CodeGen/MachineBranchProbabilityInfo.h"
#include "llvm/CodeGen/MachineDominators.h"
#include "llvm/CodeGen/MachineLoopInfo.h"

namespace layline {

/// For passes behind LLVM's placement, which invalidates all of these.
struct MachineFrequencies {
  explicit MachineFrequencies(llvm::MachineFunction &MF)
      : Dominators(MF), Loops(Dominators), Blocks(MF, Probabilities, Loops) {}

  llvm::MachineDominatorTree Dominators;
  llvm::MachineLoopInfo Loops;
  llvm::MachineBranchProbabilityInfo Probabilities;
  llvm::MachineBlockFrequencyInfo Blocks;
};

} // namespace layline

#endif // LAYLINE_CODEGEN_FREQUENCIES_H
