//===- BlockCost.h - The cost of straight-line code -------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_LIB_TUNING_COST_BLOCKCOST_H
#define LAYLINE_LIB_TUNING_COST_BLOCKCOST_H

#include "layline/Tuning/Cost/Terms.h"
#include "llvm/CodeGen/TargetSchedule.h"

namespace llvm {
class MachineBasicBlock;
class MachineFunction;
} // namespace llvm

namespace layline {

/// Returns true if \p MI divides, or calls the library to.
bool isDivision(const llvm::MachineInstr &MI);

class BlockCoster {
public:
  explicit BlockCoster(const llvm::MachineFunction &MF);

  /// Returns the terms of one run of \p MBB that do not depend on its way out.
  Terms costOf(const llvm::MachineBasicBlock &MBB) const;

private:
  double cyclesOf(const llvm::MachineInstr &MI) const;

  llvm::TargetSchedModel Model;
};

} // namespace layline

#endif // LAYLINE_LIB_TUNING_COST_BLOCKCOST_H
