//===- Invocation.cpp - One run of a subcommand ---------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Invocation.h"

using namespace llvm;
using namespace layline;

Error Invocation::checkOutput() const {
  return Output.replacesFile() ? Inputs.checkOutput(Options.Output)
                               : Error::success();
}

Error Invocation::prepare() {
  if (Error E = findUnits(Options.Files, Options.Database, ClangFlags, Inputs)
                    .moveInto(Units))
    return E;
  if (Options.Makes == Product::Document || Options.Output.getNumOccurrences())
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

Expected<std::vector<std::string>>
Invocation::compile(ArrayRef<Unit> Parts, ArrayRef<std::string> Flags,
                    const Scratch &Directory) const {
  std::vector<std::string> Objects;
  for (size_t I = 0; I < Parts.size(); ++I)
    Objects.push_back(Directory.path(Twine(I) + ".o"));
  if (Error E = forEachUnit(Parts, jobs(), [&](size_t I) {
        return Clang.compile(Parts[I], to_vector_of<StringRef>(Flags),
                             Objects[I]);
      }))
    return E;
  return Objects;
}

Expected<std::string> Invocation::link(ArrayRef<std::string> Objects,
                                       ArrayRef<std::string> Flags) const {
  auto Arguments =
      to_vector(concat<const std::string>(Objects, ClangFlags, Flags));
  auto Linked =
      Clang.link(Units, Arguments, Output.replacesFile() ? &Inputs : nullptr);
  if (!Linked)
    return createStringError("cannot link the program:\n" +
                             toString(Linked.takeError()));
  return (*Linked)->getBuffer().str();
}

Expected<std::string> Invocation::build(ArrayRef<Unit> Parts,
                                        ArrayRef<std::string> Flags,
                                        ArrayRef<std::string> LinkFlags) const {
  Scratch Directory;
  if (Error E = Directory.create())
    return E;
  auto Objects = compile(Parts, Flags, Directory);
  if (!Objects)
    return Objects.takeError();
  return link(*Objects, LinkFlags);
}
