//===- Instrument.cpp - layline instrument --------------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Instrument.h"
#include "Bitcode.h"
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

Expected<std::string>
layline::buildInstrumented(Invocation &Call,
                           std::vector<std::string> LinkFlags) {
  // Only calls that leave the program are timed, so the definitions of all
  // units must be known before any is instrumented.
  Bitcode Code;
  if (Error E = Code.emit(Call))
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
  if (Error E = writeFile(Runtime, runtimeSource()))
    return E;
  append_values(LinkFlags, "-xnone", Runtime, "-O2", "-w",
                "-fprofile-instr-generate");
  // The counts are the same at any level, and this one builds fastest.
  return Call.build(Code.units(), {"-O1"}, LinkFlags);
}

static Error runInstrument(Invocation &Call) {
  if (!Self.Output.getNumOccurrences())
    return createStringError("name the program to write with -o");
  if (Error E = Call.prepare())
    return E;
  Expected<std::string> Program = buildInstrumented(Call);
  return Program ? Call.write(*Program) : Program.takeError();
}
