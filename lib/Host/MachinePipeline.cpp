//===- MachinePipeline.cpp - Our passes under llc -passes -----------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Host/MachinePipeline.h"
#include "AnalysisManagers.h"
#include "layline/Host/HostOptions.h"
#include "llvm/CodeGen/CommandFlags.h"
#include "llvm/CodeGen/MIRParser/MIRParser.h"
#include "llvm/CodeGen/MIRPrinter.h"
#include "llvm/CodeGen/MachineModuleInfo.h"
#include "llvm/CodeGen/MachineVerifier.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Passes/StandardInstrumentations.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

static Error runPipeline(Module &Original, TargetMachine &TM,
                         StringRef Pipeline,
                         function_ref<void(PassBuilder &)> Register,
                         raw_ostream &OS) {
  StringRef Path = Original.getModuleIdentifier();
  if (!Path.ends_with(".mir"))
    return createStringError("-passes needs a .mir file, named on the command "
                             "line, but the input is '" +
                             Path + "'");

  // The second reading shares the context, and would get renamed types.
  LLVMContext &Context = Original.getContext();
  for (StructType *Type : Original.getIdentifiedStructTypes())
    Type->setName("");

  auto ApplyFlags = [](Function &F) {
    codegen::setFunctionAttributes(codegen::getCPUStr(),
                                   codegen::getFeaturesStr(), F);
  };
  SMDiagnostic Problem;
  std::unique_ptr<MIRParser> Parser =
      createMIRParserFromFile(Path, Problem, Context, ApplyFlags);
  if (!Parser)
    return createStringError(Problem.getMessage());
  std::unique_ptr<Module> M = Parser->parseIRModule(
      [&](StringRef, StringRef) { return Original.getDataLayoutStr(); });
  if (!M)
    return createStringError("cannot read '" + Path + "'");
  M->setTargetTriple(TM.getTargetTriple());
  for_each(*M, ApplyFlags);

  MachineModuleInfo MMI(&TM);
  PassInstrumentationCallbacks Callbacks;
  StandardInstrumentations Instruments(Context, /*DebugLogging=*/false);
  PassBuilder PB(&TM, PipelineTuningOptions(), std::nullopt, &Callbacks);
  Register(PB);
  layline::host::AnalysisManagers Analyses(PB);
  ModuleAnalysisManager &MAM = Analyses.Modules;
  MAM.registerPass([&] { return MachineModuleAnalysis(MMI); });
  Instruments.registerCallbacks(Callbacks, &MAM);

  ModulePassManager Passes;
  if (Error E = PB.parsePassPipeline(Passes, Pipeline))
    return E;
  auto AddMachinePass = [&](auto Pass) {
    Passes.addPass(createModuleToFunctionPassAdaptor(
        createFunctionToMachineFunctionPassAdaptor(std::move(Pass))));
  };
  AddMachinePass(MachineVerifierPass());
  Passes.addPass(PrintMIRPreparePass(OS));
  AddMachinePass(PrintMIRPass(OS));

  if (Parser->parseMachineFunctions(*M, MAM))
    return createStringError("cannot read the machine code in '" + Path + "'");
  Passes.run(*M, MAM);
  return Error::success();
}

bool layline::takeOverFromLLC(Module &M, TargetMachine &TM,
                              function_ref<void(PassBuilder &)> Register,
                              raw_ostream &OS) {
  std::string Pipeline = host::passPipeline();
  if (!StringRef(Pipeline).contains("layline-"))
    return false;
  // Not emitError: llc would then exit and leave its output file behind.
  if (Error E = runPipeline(M, TM, Pipeline, Register, OS))
    reportFatalUsageError(std::move(E));
  return true;
}
