//===- PlacementPass.h - Placement under both managers ----------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_CODEGEN_PLACEMENTPASS_H
#define LAYLINE_CODEGEN_PLACEMENTPASS_H

#include "layline/CodeGen/Placement.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/MachinePassManager.h"

namespace layline {

class PlacementPass : public llvm::PassInfoMixin<PlacementPass> {
public:
  static constexpr llvm::StringLiteral Argument = "layline-place";

  explicit PlacementPass(const PlacementOptions &Options) : Placer(Options) {}

  llvm::PreservedAnalyses run(llvm::MachineFunction &MF,
                              llvm::MachineFunctionAnalysisManager &MFAM);

private:
  BlockPlacer Placer;
};

class PlacementLegacyPass : public llvm::MachineFunctionPass {
public:
  static constexpr llvm::StringLiteral Name = "Layline block placement";
  static char ID;

  explicit PlacementLegacyPass(const PlacementOptions &Options)
      : MachineFunctionPass(ID), Placer(Options) {}

  llvm::StringRef getPassName() const override { return Name; }
  void getAnalysisUsage(llvm::AnalysisUsage &AU) const override;
  bool runOnMachineFunction(llvm::MachineFunction &MF) override;

private:
  BlockPlacer Placer;
};

} // namespace layline

#endif // LAYLINE_CODEGEN_PLACEMENTPASS_H
