//===- Invocation.cpp - One run of a subcommand ---------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Invocation.h"
#include "Inputs.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/WithColor.h"
#include <filesystem>

using namespace llvm;
using namespace layline;

bool Invocation::replacesFile() const {
  return Output.replacesFile() || any_of(MoreOutputs, [](const auto &More) {
           return More.first->replacesFile();
         });
}

Error Invocation::checkOutput() const {
  for (const auto &[File, Path] : MoreOutputs)
    if (File->replacesFile())
      if (Error E = Inputs.checkOutput(Path))
        return E;
  return Output.replacesFile() ? Inputs.checkOutput(Options.Output)
                               : Error::success();
}

static bool isSamePlace(const std::string &A, const std::string &B) {
  namespace fs = std::filesystem;
  std::error_code EC;
  return fs::weakly_canonical(fs::absolute(A, EC), EC) ==
         fs::weakly_canonical(fs::absolute(B, EC), EC);
}

Error Invocation::prepare() {
  ArrayRef<std::string> Files = Options.Files;
  StringRef Database = Options.Database;
  if (Database.empty() && !Files.empty() &&
      sys::path::extension(Files.front()) == ".json")
    Database = Files.consume_front();
  HasDatabase = !Database.empty();
  IsWholeDatabase = HasDatabase && Files.empty();
  if (!IsWholeDatabase && !Options.Program.empty())
    return createStringError("--program needs -p, and no files");
  if (Error E = findUnits(Files, Database, ClangFlags, Inputs).moveInto(Units))
    return E;
  for (auto &[File, Path] : MoreOutputs) {
    if (isSamePlace(Path, Options.Output))
      return createStringError("two outputs would go to '" + Path + "'");
    if (Error E = File->open(Path, Product::Document))
      return E;
  }
  if (Options.Makes == Product::Document || Options.Output.getNumOccurrences())
    if (Error E = Output.open(Options.Output, Options.Makes))
      return E;
  if (Error E = Compiler::find(Options.Clang, Inputs).moveInto(Clang))
    return E;
  if (!replacesFile())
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
    Error E = Clang.findCompileInputs(Units[I], Inputs);
    // The front end will name that file.
    return IsWholeDatabase ? handleErrors(std::move(E), [](ErrorInfoBase &) {})
                           : std::move(E);
  });
  return joinErrors(checkOutput(), std::move(Failure));
}

/// Keeps the items at \p Indices.
template <typename T>
static void narrow(std::vector<T> &Items, ArrayRef<size_t> Indices) {
  std::vector<T> All = std::exchange(Items, {});
  for (size_t Index : Indices)
    Items.push_back(std::move(All[Index]));
}

/// The rest of clang's messages mostly follow from the first error.
static StringRef upToFirstError(StringRef Problem) {
  return Problem.take_front(Problem.find('\n', Problem.find("error: ")));
}

Expected<std::vector<size_t>>
Invocation::select(std::vector<Symbols> &Tables,
                   ArrayRef<std::string> Problems) {
  std::vector<size_t> Kept;
  for (size_t I = 0; I < Units.size(); ++I)
    if (Problems[I].empty())
      Kept.push_back(I);
  if (Kept.empty())
    return createStringError(Problems.front());
  for (auto [U, Problem] : zip(Units, Problems))
    if (!Problem.empty()) {
      Failed.push_back(U.File);
      WithColor::warning(errs(), "layline")
          << upToFirstError(Problem) << "\nThe file is left out.\n";
    }
  narrow(Units, Kept);
  narrow(Tables, Kept);
  if (!HasDatabase || std::exchange(HasSelected, true))
    return Kept;

  Expected<std::vector<size_t>> Chosen =
      IsWholeDatabase && (NeedsOneProgram || !Options.Program.empty())
          ? selectProgram(Units, Tables, Options.Program)
          : withoutRepeats(Units, Tables);
  if (!Chosen)
    return Chosen.takeError();
  narrow(Units, *Chosen);
  narrow(Tables, *Chosen);
  narrow(Kept, *Chosen);
  return Kept;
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
  std::vector<std::string> Objects(Parts.size());
  for (auto [I, Object] : enumerate(Objects))
    Object = Directory.path(Twine(I) + ".o");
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
