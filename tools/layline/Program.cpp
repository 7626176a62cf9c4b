//===- Program.cpp - A program, ready to be costed ------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Program.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/Module.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Support/SourceMgr.h"
#include <mutex>

using namespace llvm;
using namespace layline;

Error layline::rewriteBitcode(StringRef Path,
                              function_ref<Error(Module &)> Change) {
  LLVMContext Context;
  SMDiagnostic Problem;
  std::unique_ptr<Module> M = parseIRFile(Path, Problem, Context);
  if (!M)
    return createStringError(Problem.getMessage());
  if (Error E = Change(*M))
    return E;
  return writeToOutput(Path, [&](raw_ostream &OS) {
    // The order of uses decides ties in the optimiser.
    WriteBitcodeToFile(*M, OS, /*ShouldPreserveUseListOrder=*/true);
    return Error::success();
  });
}

std::string Program::bitcodePath(size_t Index) const {
  return Directory.path(Twine(Index) + ".bc");
}

Expected<std::unique_ptr<Program>> Program::load(const Command &From,
                                                 std::vector<Unit> Units,
                                                 StringRef ProfilePath) {
  auto P = std::make_unique<Program>();
  P->Jobs = From.Jobs;
  P->Units = std::move(Units);
  std::optional<Profile> Counts;
  if (!ProfilePath.empty())
    if (Error E = Profile::read(ProfilePath).moveInto(Counts))
      return E;
  if (Error E = Compiler::find(From.Clang).moveInto(P->Clang))
    return E;
  if (Error E = P->Directory.create())
    return E;

  std::vector<SourceUnit> Sources(P->Units.size());
  std::mutex Mutex;
  if (Error E = forEachUnit(P->Units, P->Jobs, [&](size_t I) -> Error {
        if (Error E = P->Clang.emitBitcode(P->Units[I], P->bitcodePath(I)))
          return E;
        return rewriteBitcode(P->bitcodePath(I), [&](Module &M) {
          Error E =
              anchorSource(M, Counts ? &*Counts : nullptr).moveInto(Sources[I]);
          std::lock_guard Lock(Mutex);
          collectExports(M, P->Exports);
          return E;
        });
      }))
    return E;

  P->Source = SourceRuns(Sources);
  auto HasRun = [](const auto &Pair) { return Pair.second.Runs > 0; };
  if (Counts && none_of(P->Source.Functions, HasRun))
    return createFileError(
        ProfilePath, createStringError("no function here ran in it; is it of "
                                       "another program?"));
  return P;
}

Expected<UnitCost> Program::costUnit(size_t Index, ArrayRef<std::string> Flags,
                                     unsigned Seconds) const {
  Scratch Own;
  if (Error E = Own.create())
    return E;
  std::string Path = Own.path("costs");
  std::string Record = "-Xclang=-layline-record-cost=" + Path;
  SmallVector<StringRef, 16> All(Flags.begin(), Flags.end());
  append_values(All, "-Xclang=-mllvm", Record);
  if (Error E = Clang.compile(withBitcode(Units[Index], bitcodePath(Index)),
                              All, Own.path("unit.o"), Seconds))
    return E;
  auto Buffer = MemoryBuffer::getFile(Path);
  if (!Buffer)
    return createFileError(Path, Buffer.getError());
  return json::parse<UnitCost>((*Buffer)->getBuffer());
}

std::vector<Program::Build>
Program::cost(ArrayRef<std::vector<std::string>> Flags,
              unsigned Seconds) const {
  std::vector<Build> Builds(Flags.size());
  std::vector<Unit> Tasks;
  for (Build &B : Builds) {
    B.Units.resize(Units.size());
    append_range(Tasks, Units);
  }

  std::mutex Mutex;
  cantFail(forEachUnit(Tasks, Jobs, [&](size_t Task) {
    size_t Which = Task / Units.size(), Index = Task % Units.size();
    Build &B = Builds[Which];
    std::unique_lock Lock(Mutex);
    if (!B.Problem.empty())
      return Error::success();
    Lock.unlock();
    Error E = costUnit(Index, Flags[Which], Seconds).moveInto(B.Units[Index]);
    Lock.lock();
    if (E)
      B.Problem = toString(std::move(E));
    return Error::success();
  }));
  for (Build &B : Builds)
    if (B.Problem.empty())
      B.Cost = costOfProgram(B.Units, Source, Exports, CostWeights::builtIn());
  return Builds;
}

Expected<Program::Build> Program::cost() const {
  Build Only = std::move(cost({std::vector<std::string>()}, 0).front());
  if (!Only.Problem.empty())
    return createStringError(Only.Problem);
  return Only;
}
