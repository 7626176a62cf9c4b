//===- CostPasses.cpp - The pass behind layline cost ----------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CostPasses.h"
#include "Options.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace layline;

bool CostLegacyPass::runOnMachineFunction(MachineFunction &MF) {
  Costs.push_back(costOf(MF, Sizer));
  return false;
}

bool CostLegacyPass::doFinalization(Module &M) {
  if (Error E = writeToOutput(costFileOption(), [&](raw_ostream &OS) {
        OS << json::Value(std::move(Costs));
        return Error::success();
      }))
    M.getContext().emitError("layline: " + toString(std::move(E)));
  return false;
}
