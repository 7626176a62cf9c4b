//===- Instrument.cpp - layline instrument --------------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Bitcode.h"
#include "Invocation.h"
#include "layline/Tuning/Cost/Profile.h"

using namespace llvm;
using namespace layline;

static Error runInstrument(Invocation &Call);

static Command
    Self("instrument",
         "Build a program that writes a profile for cost, tune and audit",
         R"(
  layline instrument main.c parser.c -o counting -- -lm && ./counting
)",
         Product::Program, runInstrument);

static Error runInstrument(Invocation &Call) {
  if (Error E = Call.prepare())
    return E;

  // Only calls that leave the program are timed, so the definitions of all
  // units must be known before any is instrumented.
  Bitcode Code;
  if (Error E = Code.emit(Call.compiler(), Call.units(), Call.jobs()))
    return E;
  if (Error E = Code.edit(Call.jobs(), [&](size_t, Module &M) {
        instrumentModule(M, Code.exports());
        return Error::success();
      }))
    return E;

  Scratch Directory;
  if (Error E = Directory.create())
    return E;
  // The runtime gets the user's flags, such as -std=, so it must be in the
  // program's language.
  std::string Runtime =
      Directory.path(any_of(Call.units(), isCxx) ? "runtime.cpp" : "runtime.c");
  if (Error E = writeToOutput(Runtime, [](raw_ostream &OS) {
        OS << runtimeSource();
        return Error::success();
      }))
    return E;
  std::vector<std::string> LinkFlags = {Runtime};
  append_range(LinkFlags, Call.clangFlags());
  append_values(LinkFlags, "-O2", "-w", "-fprofile-instr-generate");
  // The counts are the same at any level, and this one builds fastest.
  return Call.build(Code.units(), {"-O1"}, LinkFlags);
}
