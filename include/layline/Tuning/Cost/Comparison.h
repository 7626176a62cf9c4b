//===- Comparison.h - Stock clang against Layline ---------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_TUNING_COST_COMPARISON_H
#define LAYLINE_TUNING_COST_COMPARISON_H

#include "layline/Report/Writers.h"
#include "layline/Tuning/Cost/ProgramCost.h"

namespace layline {

/// Makes a report of \p Remarks, which has a record for each file of \p Ours.
/// Both builds were costed with CostDetail::Blocks, from the same frequencies.
Report compareBuilds(const ProgramCost &Stock, const ProgramCost &Ours,
                     std::vector<Record> Remarks, bool IsProfiled);

} // namespace layline

#endif // LAYLINE_TUNING_COST_COMPARISON_H
