//===- Instrument.cpp - layline instrument --------------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Cost/Instrument.h"
#include "Program.h"
#include <mutex>

using namespace llvm;
using namespace layline;

static Error runInstrument(ArrayRef<std::string> ClangFlags);

static Command
    Self("instrument",
         "Build a program that writes a profile for cost, tune and audit",
         R"(
  layline instrument main.c parser.c -o counting -- -lm && ./counting
)",
         runInstrument);

static cl::opt<std::string> Output("o", cl::value_desc("program"), cl::Required,
                                   cl::desc("The program to write"),
                                   cl::sub(Self), cl::cat(toolCategory()));

static Error runInstrument(ArrayRef<std::string> ClangFlags) {
  auto Units = findUnits(Self.Files, Self.Database, ClangFlags);
  if (!Units)
    return Units.takeError();
  if (Error E = checkProgramOutput(Output, *Units))
    return E;
  Expected<Compiler> Clang = Compiler::find(Self.Clang);
  if (!Clang)
    return Clang.takeError();
  Scratch Directory;
  if (Error E = Directory.create())
    return E;
  auto Bitcode = [&](size_t I) { return Directory.path(Twine(I) + ".bc"); };

  // Only calls that leave the whole program are timed, so all is read first.
  StringSet<> Exports;
  std::mutex Mutex;
  if (Error E = forEachUnit(*Units, Self.Jobs, [&](size_t I) -> Error {
        if (Error E = Clang->emitBitcode((*Units)[I], Bitcode(I)))
          return E;
        return rewriteBitcode(Bitcode(I), [&](Module &M) {
          std::lock_guard Lock(Mutex);
          collectExports(M, Exports);
          return Error::success();
        });
      }))
    return E;

  std::vector<Unit> Counting(Units->size());
  if (Error E = forEachUnit(*Units, Self.Jobs, [&](size_t I) {
        Counting[I] = withBitcode((*Units)[I], Bitcode(I));
        return rewriteBitcode(Bitcode(I), [&](Module &M) {
          instrumentModule(M, Exports);
          return Error::success();
        });
      }))
    return E;

  // In the program's language, which the flags suit.
  std::string Runtime =
      Directory.path(any_of(*Units, isCxx) ? "runtime.cpp" : "runtime.c");
  if (Error E = writeToOutput(Runtime, [](raw_ostream &OS) {
        OS << runtimeSource();
        return Error::success();
      }))
    return E;
  std::vector<std::string> LinkFlags = {Runtime};
  append_range(LinkFlags, ClangFlags);
  append_values(LinkFlags, "-O2", "-w", "-fprofile-instr-generate");
  // The counts are the same at any level, and this one builds fastest.
  return Clang->build(Counting, {"-O1"}, LinkFlags, Output, Self.Jobs);
}
