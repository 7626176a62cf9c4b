//===- SourceEstimate.h - The estimate for the front end's IR ---*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_LIB_TUNING_COST_SOURCEESTIMATE_H
#define LAYLINE_LIB_TUNING_COST_SOURCEESTIMATE_H

#include "layline/Estimate/Frequency/Frequencies.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/ValueMapper.h"

namespace layline {

/// The estimator needs SSA form, but to change the module would change the code
/// that is costed. So this answers for a module from a copy of it.
class SourceEstimate {
public:
  explicit SourceEstimate(const llvm::Module &M);

  double runs(const llvm::BasicBlock &BB) { return Estimate.runs(copyOf(BB)); }
  double probability(const llvm::BasicBlock &BB, unsigned Successor) {
    return Estimate.probability(copyOf(BB), Successor);
  }

private:
  llvm::BasicBlock &copyOf(const llvm::BasicBlock &BB) {
    return *llvm::cast<llvm::BasicBlock>(Map[&BB]);
  }

  llvm::ValueToValueMapTy Map;
  std::unique_ptr<llvm::Module> Copy;
  Frequencies Estimate;
};

} // namespace layline

#endif // LAYLINE_LIB_TUNING_COST_SOURCEESTIMATE_H
