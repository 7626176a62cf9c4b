//===- CostPasses.h - The pass behind layline cost --------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_LIB_PLUGIN_COSTPASSES_H
#define LAYLINE_LIB_PLUGIN_COSTPASSES_H

#include "layline/Tuning/Cost/MachineCost.h"
#include "llvm/CodeGen/MachineFunctionPass.h"

namespace layline {

class CostLegacyPass : public llvm::MachineFunctionPass {
public:
  static inline char ID = 0;

  CostLegacyPass() : MachineFunctionPass(ID) {}
  llvm::StringRef getPassName() const override { return "Layline cost"; }
  bool runOnMachineFunction(llvm::MachineFunction &MF) override;
  bool doFinalization(llvm::Module &M) override;

private:
  BlockSizer Sizer;
  llvm::json::Array Costs;
};

} // namespace layline

#endif // LAYLINE_LIB_PLUGIN_COSTPASSES_H
