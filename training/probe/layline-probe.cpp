//===- layline-probe.cpp - True counts for optimised IR -------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "EarlyModule.h"
#include "Reports.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;
using namespace layline;

static cl::SubCommand Instrument("instrument", "Add counters to a module");
static cl::SubCommand Annotate("annotate", "Give a module its true weights");
static cl::SubCommand Misses("misses", "Count each estimator's wrong guesses");
static cl::SubCommand Wrong("wrong",
                            "List the learned estimator's wrong guesses");
static cl::SubCommand Examples("examples", "Write training examples");
static cl::SubCommand Calls("calls", "Print training examples of calls");
static cl::SubCommand Schema("schema", "Describe the training examples");
static cl::SubCommand Predict("predict", "Apply a model to training examples");

static cl::SubCommandGroup OnModule = {&Instrument, &Annotate, &Misses,
                                       &Wrong,      &Examples, &Calls};
static cl::opt<std::string> Input(cl::Positional, cl::Required,
                                  cl::desc("<bitcode>"), cl::sub(OnModule));
static cl::opt<std::string> Output("o", cl::init("-"), cl::desc("The output"),
                                   cl::sub(OnModule));
static cl::opt<std::string> CountsPath("counts", cl::Required,
                                       cl::desc("The module's file of counts"),
                                       cl::sub(OnModule));

static cl::opt<std::string> ModelPath(cl::Positional, cl::Required,
                                      cl::desc("<model>"), cl::sub(Predict));
static cl::opt<std::string> ExamplesPath(cl::Positional, cl::Required,
                                         cl::desc("<examples>"),
                                         cl::sub(Predict));

static Expected<std::unique_ptr<MemoryBuffer>> readFile(StringRef Path) {
  auto File = MemoryBuffer::getFile(Path);
  if (!File)
    return createFileError(Path, File.getError());
  return std::move(*File);
}

static Error run(Module &M, raw_ostream &OS) {
  Counters Counts(M);
  if (Error E =
          Instrument ? Counts.instrument(CountsPath) : Counts.read(CountsPath))
    return E;
  if (!Instrument)
    if (Error E = observeEarlyModule(M))
      return E;

  if (Annotate)
    annotate(Counts);
  if (Instrument || Annotate)
    WriteBitcodeToFile(M, OS, /*ShouldPreserveUseListOrder=*/true);
  else if (Misses)
    printMisses(M, Counts, OS);
  else if (Wrong)
    printWrongGuesses(M, Counts, OS);
  else if (Calls)
    printCalls(M, Counts, OS);
  else
    writeExamples(M, Counts, OS);
  return Error::success();
}

int main(int Argc, char **Argv) {
  InitLLVM Init(Argc, Argv);
  cl::ParseCommandLineOptions(Argc, Argv, "Profiles optimised bitcode\n");
  ExitOnError ExitOnErr("layline-probe: ");
  if (Schema) {
    printSchema(outs());
    return 0;
  }
  if (Predict) {
    ExitOnErr(writePredictions(ExitOnErr(readFile(ModelPath))->getBuffer(),
                               ExitOnErr(readFile(ExamplesPath))->getBuffer(),
                               outs()));
    return 0;
  }
  if (Input.empty())
    ExitOnErr(createStringError("give a subcommand; --help lists them"));

  LLVMContext Context;
  SMDiagnostic Problem;
  std::unique_ptr<Module> M = parseIRFile(Input, Problem, Context);
  if (!M) {
    Problem.print("layline-probe", errs());
    return 1;
  }
  ExitOnErr(
      writeToOutput(Output, [&](raw_ostream &OS) { return run(*M, OS); }));
}
