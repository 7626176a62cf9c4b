//===- Instrument.cpp - layline instrument --------------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Cost/Instrument.h"
#include "Bitcode.h"
#include "Command.h"

using namespace llvm;
using namespace layline;

static Error runInstrument(ArrayRef<std::string> ClangFlags);

static Command
    Self("instrument",
         "Build a program that writes a profile for cost, tune and audit",
         R"(
  layline instrument main.c parser.c -o counting -- -lm && ./counting
)",
         Command::Product::Program, runInstrument);

static Error runInstrument(ArrayRef<std::string> ClangFlags) {
  auto Units = findUnits(Self.Files, Self.Database, ClangFlags);
  if (!Units)
    return Units.takeError();
  if (Error E = checkProgramOutput(Self.Output, *Units))
    return E;
  Expected<Compiler> Clang = Compiler::find(Self.Clang);
  if (!Clang)
    return Clang.takeError();

  // Only calls that leave the whole program are timed, so all is read first.
  Bitcode Code;
  if (Error E = Code.emit(*Clang, *Units, Self.Jobs))
    return E;
  if (Error E = Code.edit(Self.Jobs, [&](size_t, Module &M) {
        instrumentModule(M, Code.exports());
        return Error::success();
      }))
    return E;

  Scratch Directory;
  if (Error E = Directory.create())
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
  return Clang->build(Code.units(), {"-O1"}, LinkFlags, Self.Output, Self.Jobs);
}
