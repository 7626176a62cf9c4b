//===- Recorder.h - Hand costs to the command -------------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_TUNING_COST_RECORDER_H
#define LAYLINE_TUNING_COST_RECORDER_H

#include "layline/Tuning/Cost/MachineCost.h"

namespace layline {

/// Collects the costs of a module's functions, for `layline cost` to read.
class CostRecorder {
public:
  void add(llvm::MachineFunction &MF, CostDetail Detail) {
    Costs.push_back(costOf(MF, Sizer, Detail));
  }

  /// An empty \p Path is the standard output.
  llvm::Error write(llvm::StringRef Path) {
    return llvm::writeToOutput(Path.empty() ? "-" : Path,
                               [&](llvm::raw_ostream &OS) {
                                 OS << llvm::json::Value(std::move(Costs));
                                 return llvm::Error::success();
                               });
  }

private:
  BlockSizer Sizer;
  llvm::json::Array Costs;
};

} // namespace layline

#endif // LAYLINE_TUNING_COST_RECORDER_H
