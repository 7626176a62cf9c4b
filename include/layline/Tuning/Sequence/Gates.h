//===- Gates.h - Make the pass managers follow a sequence -------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_TUNING_SEQUENCE_GATES_H
#define LAYLINE_TUNING_SEQUENCE_GATES_H

#include "layline/Host/NamedPass.h"
#include "layline/Tuning/Sequence/Sequences.h"
#include "llvm/IR/PassManager.h"

namespace llvm {
class PassBuilder;
class PassInstrumentationCallbacks;
} // namespace llvm

namespace layline {

/// Fails if \p S, or a function of \p M, names an unknown pass.
llvm::Error checkSequences(const Sequence &S, const llvm::Module &M,
                           llvm::PassBuilder &PB);

/// Checks the names that \p S skips, for a back end that runs alone. If a
/// function of \p M has them as its attribute, the optimiser has checked them.
llvm::Error checkSkipped(const Sequence &S, const llvm::Module &M);

/// Reads the table at \p Path and checks its sequences. An empty path is the
/// built-in table.
llvm::Expected<SequenceTable> readTable(llvm::StringRef Path,
                                        llvm::PassBuilder &PB);

/// Has the optimiser skip the passes that a function's attribute names. Only
/// passes that LLVM would skip for optnone can be skipped.
void registerSkipping(llvm::PassInstrumentationCallbacks &Callbacks);

/// Gives each function its sequence. If the table cannot be read it does
/// nothing, since the plugin's first pass reports that error.
class SequenceChooser : public host::NamedPass<SequenceChooser> {
public:
  static constexpr llvm::StringLiteral Name = "layline-choose-sequence";

  SequenceChooser(llvm::StringRef TablePath, bool KeepEffort,
                  llvm::PassBuilder &PB)
      : Table(llvm::expectedToOptional(readTable(TablePath, PB))),
        KeepEffort(KeepEffort) {}
  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &FAM);

private:
  std::optional<SequenceTable> Table;
  bool KeepEffort;
};

/// Runs the passes that a function's attribute adds.
class AddedPasses : public host::NamedPass<AddedPasses> {
public:
  static constexpr llvm::StringLiteral Name = "layline-added-passes";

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
