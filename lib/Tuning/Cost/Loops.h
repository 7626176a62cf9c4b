//===- Loops.h - The loops of final machine code ----------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_LIB_TUNING_COST_LOOPS_H
#define LAYLINE_LIB_TUNING_COST_LOOPS_H

#include "MachineFlow.h"
#include "layline/Tuning/Cost/Waste.h"

namespace layline {

/// Returns the loops that run. \p Flow and \p Costs are by block number.
std::vector<LoopCost> auditLoops(const llvm::MachineLoopInfo &Loops,
                                 llvm::ArrayRef<BlockFlow> Flow,
                                 llvm::ArrayRef<Terms> Costs);

} // namespace layline

#endif // LAYLINE_LIB_TUNING_COST_LOOPS_H
