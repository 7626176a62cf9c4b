//===- Invocation.cpp - One run of a subcommand ---------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Invocation.h"
#include "Scratch.h"

using namespace llvm;
using namespace layline;

Error Invocation::checkOutput() const {
  return Output.replacesFile() ? Inputs.checkOutput(Options.Output)
                               : Error::success();
}

Error Invocation::prepare(ArrayRef<std::string> UnitFlags) {
  if (Error E = findUnits(Options.Files, Options.Database, ClangFlags, Inputs)
                    .moveInto(Units))
    return E;
  for (Unit &U : Units)
    append_range(U.Arguments, UnitFlags);
  if (Error E = Output.open(Options.Output, Options.Makes))
    return E;
  if (Error E = Compiler::find(Options.Clang, Inputs).moveInto(Clang))
    return E;
  if (!Output.replacesFile())
    return Error::success();

  // Only clang and the linker know the other inputs. Ask the cheapest questions
  // first, and check after each, so that a refusal comes early.
  if (Error E = checkOutput())
    return E;
  Clang.findNamedInputs(ClangFlags, Inputs);
  if (Options.Makes == Product::Program)
    Clang.findLinkInputs(Units, ClangFlags, Inputs);
  if (Error E = checkOutput())
    return E;
  Error Failure = forEachUnit(Units, jobs(), [&](size_t I) {
    return Clang.findCompileInputs(Units[I], Inputs);
  });
  return joinErrors(checkOutput(), std::move(Failure));
}

Error Invocation::write(StringRef Contents) {
  // The work may have found more inputs, such as #pragma comment(lib).
  if (Error E = checkOutput())
    return E;
  return Output.write(Contents);
}

Error Invocation::build(ArrayRef<Unit> Parts, ArrayRef<StringRef> Flags,
                        ArrayRef<std::string> LinkFlags) {
  Scratch Directory;
  if (Error E = Directory.create())
    return E;
  SmallVector<std::string> Arguments;
  for (size_t I = 0; I < Parts.size(); ++I)
    Arguments.push_back(Directory.path(Twine(I) + ".o"));
  if (Error E = forEachUnit(Parts, jobs(), [&](size_t I) {
        return Clang.compile(Parts[I], Flags, Arguments[I]);
      }))
    return E;

  append_range(Arguments, LinkFlags);
  auto Linked =
      Clang.link(Parts, Arguments, Output.replacesFile() ? &Inputs : nullptr);
  if (!Linked)
    return createStringError("cannot link '" + Options.Output + "':\n" +
                             toString(Linked.takeError()));
  return write((*Linked)->getBuffer());
}
