//===- Gates.h - Make the pass managers follow a sequence -------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_TUNING_SEQUENCE_GATES_H
#define LAYLINE_TUNING_SEQUENCE_GATES_H

#include "llvm/IR/OptBisect.h"
#include "llvm/IR/PassManager.h"
#include <map>

namespace llvm {
class PassBuilder;
class PassInstrumentationCallbacks;
} // namespace llvm

namespace layline {

struct Sequence;

/// Fails if \p S names a pass that there is not.
llvm::Error checkSequence(const Sequence &S, llvm::PassBuilder &PB);

/// Has the optimiser skip the passes that a function's attribute names. Only
/// passes that LLVM would skip for optnone can be skipped.
void registerSkipping(llvm::PassInstrumentationCallbacks &Callbacks);

/// Does the same in the back end, while it lives.
class BackEndGate : public llvm::OptPassGate {
public:
  explicit BackEndGate(llvm::Module &M);
  BackEndGate(const BackEndGate &) = delete;
  ~BackEndGate() override;

  static bool isNeeded(const llvm::Module &M);

  bool isEnabled() const override { return true; }
  bool shouldRunPass(llvm::StringRef Pass,
                     llvm::StringRef Description) const override;

private:
  llvm::Module &M;
  llvm::OptPassGate &Former;
};

/// Runs the passes that a function's attribute adds.
class AddedPasses : public llvm::PassInfoMixin<AddedPasses> {
public:
  explicit AddedPasses(llvm::PassBuilder &PB) : PB(&PB) {}
  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &FAM);
  static bool isRequired() { return true; }

private:
  llvm::PassBuilder *PB;
  std::map<std::string, llvm::FunctionPassManager> Parsed;
};

} // namespace layline

#endif // LAYLINE_TUNING_SEQUENCE_GATES_H
