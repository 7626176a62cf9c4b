//===- SequencePasses.cpp - The passes behind sequences -------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "SequencePasses.h"
#include "Options.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;
using namespace layline;

static Expected<SequenceTable> readTable(StringRef Path, PassBuilder &PB) {
  if (Path.empty())
    return SequenceTable::parse(SequenceTable::builtIn());
  auto Buffer = MemoryBuffer::getFile(Path);
  if (!Buffer)
    return createFileError(Path, Buffer.getError());
  Expected<SequenceTable> Table = SequenceTable::parse((*Buffer)->getBuffer());
  if (!Table)
    return createFileError(Path, Table.takeError());
  for (const auto &[Name, Each] : Table->Sequences)
    if (Error E = checkSequence(Each, PB))
      return createFileError(Path, std::move(E));
  return Table;
}

namespace {
using SharedTable = std::shared_ptr<std::optional<SequenceTable>>;

/// A pass, so that an error is the compiler's own, and leaves no output.
struct ReadSequencesPass : PassInfoMixin<ReadSequencesPass> {
  ReadSequencesPass(PassBuilder &PB, SharedTable Table)
      : PB(&PB), Table(std::move(Table)) {}

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    if (Error E = read())
      M.getContext().emitError("layline: " + toString(std::move(E)));
    return PreservedAnalyses::all();
  }

  Error read() {
    if (std::optional<StringRef> Path = sequencesOption())
      return readTable(*Path, *PB).moveInto(*Table);
    return checkSequence(commandLineSequence(), *PB);
  }

  PassBuilder *PB;
  SharedTable Table;
};

struct ChooseSequencePass : PassInfoMixin<ChooseSequencePass> {
  explicit ChooseSequencePass(SharedTable Table) : Table(std::move(Table)) {}

  PreservedAnalyses run(Function &F, FunctionAnalysisManager &FAM) {
    if (const std::optional<SequenceTable> &Read = *Table)
      Read->apply(F, FAM.getResult<LoopAnalysis>(F));
    return PreservedAnalyses::all();
  }

  SharedTable Table;
};
} // namespace

void layline::registerSequences(PassBuilder &PB) {
  if (auto *Callbacks = PB.getPassInstrumentationCallbacks())
    registerSkipping(*Callbacks);
  auto Table = std::make_shared<std::optional<SequenceTable>>();
  PB.registerPipelineStartEPCallback(
      [&PB, Table](ModulePassManager &Manager, OptimizationLevel Level) {
        if (Level != OptimizationLevel::O0)
          Manager.addPass(ReadSequencesPass(PB, Table));
      });
  // Behind the inliner, and before the function is simplified.
  PB.registerCGSCCOptimizerLateEPCallback(
      [Table](CGSCCPassManager &Manager, OptimizationLevel Level) {
        if (Level != OptimizationLevel::O0 && sequencesOption())
          Manager.addPass(
              createCGSCCToFunctionPassAdaptor(ChooseSequencePass(Table)));
      });
  PB.registerVectorizerStartEPCallback(
      [&PB](FunctionPassManager &Manager, OptimizationLevel Level) {
        if (Level != OptimizationLevel::O0)
          Manager.addPass(AddedPasses(PB));
      });
}

bool GateLegacyPass::doInitialization(Module &M) {
  // Under llc, no optimiser has done this.
  if (!commandLineSequence().Skip.empty())
    storeOptions(M);
  if (BackEndGate::isNeeded(M))
    Gate.emplace(M);
  return false;
}

bool GateLegacyPass::doFinalization(Module &) {
  Gate.reset();
  return false;
}
