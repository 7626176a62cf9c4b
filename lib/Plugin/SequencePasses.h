//===- SequencePasses.h - The passes behind sequences -----------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_LIB_PLUGIN_SEQUENCEPASSES_H
#define LAYLINE_LIB_PLUGIN_SEQUENCEPASSES_H

#include "layline/Tuning/Sequence/Gates.h"
#include "llvm/Pass.h"

namespace layline {

/// Has the optimiser choose sequences, if asked to, and follow them.
void registerSequences(llvm::PassBuilder &PB);

/// Has the back end follow them.
class GateLegacyPass : public llvm::ImmutablePass {
public:
  static inline char ID = 0;

  GateLegacyPass() : ImmutablePass(ID) {}
  llvm::StringRef getPassName() const override { return "Layline sequences"; }
  bool doInitialization(llvm::Module &M) override;
  bool doFinalization(llvm::Module &M) override;

private:
  std::optional<BackEndGate> Gate;
};

} // namespace layline

#endif // LAYLINE_LIB_PLUGIN_SEQUENCEPASSES_H
