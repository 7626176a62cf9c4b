//===- Plugin.cpp - Profile a program in its own build --------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A plugin for clang, to be loaded before Layline. It keeps the early module.
// With -probe-folder=DIR, it also saves each optimised module as DIR/HASH.bc,
// and makes the object file count into DIR/HASH.counts.
//
//===----------------------------------------------------------------------===//

#include "Counters.h"
#include "EarlyModule.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Plugins/PassPlugin.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/xxhash.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace layline;

// NOLINTNEXTLINE(*-throwing-static-initialization)
static cl::opt<std::string> Folder("probe-folder",
                                   cl::desc("Where profiles go"));

namespace {
struct KeepEarlyModulePass : PassInfoMixin<KeepEarlyModulePass> {
  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    keepEarlyModule(M);
    return PreservedAnalyses::all();
  }
};
} // namespace

static void registerPasses(PassBuilder &PB) {
  PB.registerPipelineEarlySimplificationEPCallback(
      [](ModulePassManager &PM, OptimizationLevel, ThinOrFullLTOPhase) {
        PM.addPass(KeepEarlyModulePass());
      });
}

static Error saveAndInstrument(Module &M) {
  std::string Bitcode;
  raw_string_ostream OS(Bitcode);
  WriteBitcodeToFile(M, OS);
  std::string Stem = Folder + "/" + utohexstr(xxh3_64bits(Bitcode));
  if (Error E = writeToOutput(Stem + ".bc", [&](raw_ostream &File) {
        File << Bitcode;
        return Error::success();
      }))
    return E;
  return Counters(M).instrument(Stem + ".counts");
}

static bool beforeCodeGen(Module &M, TargetMachine &TM, CodeGenFileType,
                          raw_pwrite_stream &) {
  if (Folder.empty())
    return false;
  if (Error E = saveAndInstrument(M))
    M.getContext().emitError(toString(std::move(E)));
  // Good machine code would take longer to make than to run.
  TM.setOptLevel(CodeGenOptLevel::None);
  return false;
}

extern "C" LLVM_ATTRIBUTE_VISIBILITY_DEFAULT PassPluginLibraryInfo
llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "LaylineProbe", "", registerPasses,
          beforeCodeGen};
}
