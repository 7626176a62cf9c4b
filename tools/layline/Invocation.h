//===- Invocation.h - One run of a subcommand -------------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_TOOLS_LAYLINE_INVOCATION_H
#define LAYLINE_TOOLS_LAYLINE_INVOCATION_H

#include "Command.h"
#include "Compiler.h"
#include "Scratch.h"
#include "Selection.h"

namespace layline {

/// Takes a subcommand from its command line to its output, and sees to it that
/// the output replaces no input.
class Invocation {
public:
  /// \p Inputs has the files that were read so far.
  Invocation(const Command &Options, llvm::ArrayRef<std::string> ClangFlags,
             InputFiles &Inputs)
      : Options(Options), ClangFlags(ClangFlags), Inputs(Inputs) {}

  /// Finds the units and the compiler, and checks the output against the inputs
  /// so far. Call it before any method but addInput.
  llvm::Error prepare();

  void addInput(const llvm::Twine &Path) { Inputs.add(Path); }

  /// Has prepare() open one more output, which is kept from the inputs too.
  void addOutput(OutputFile &File, llvm::StringRef Path) {
    MoreOutputs.emplace_back(&File, Path);
  }

  /// Lets select() keep all the programs of a database.
  void allowSeveralPrograms() { NeedsOneProgram = false; }

  /// Narrows the units to those that the front end took, and to one program.
  /// \p Problems has a message, or an empty one, for each unit. Returns the
  /// former indices of those that are left.
  llvm::Expected<std::vector<size_t>>
  select(std::vector<Symbols> &Tables, llvm::ArrayRef<std::string> Problems);

  /// Whether a file that does not compile is only left out.
  bool isWholeDatabase() const { return IsWholeDatabase && !HasSelected; }
  llvm::ArrayRef<std::string> failedFiles() const { return Failed; }

  llvm::ArrayRef<Unit> units() const { return Units; }
  const Compiler &compiler() const { return Clang; }
  llvm::ArrayRef<std::string> clangFlags() const { return ClangFlags; }
  unsigned jobs() const { return Options.Jobs; }
  bool writesToStandardOutput() const { return Output.isStandardOutput(); }

  /// Makes \p Contents the output.
  llvm::Error write(llvm::StringRef Contents);

  /// Compiles \p Parts with \p Flags added, and returns the objects, which are
  /// in \p Directory.
  llvm::Expected<std::vector<std::string>>
  compile(llvm::ArrayRef<Unit> Parts, llvm::ArrayRef<std::string> Flags,
          const Scratch &Directory) const;

  /// Links \p Objects with the user's flags and \p Flags, and returns the
  /// program.
  llvm::Expected<std::string> link(llvm::ArrayRef<std::string> Objects,
                                   llvm::ArrayRef<std::string> Flags) const;

  /// Does both.
  llvm::Expected<std::string>
  build(llvm::ArrayRef<Unit> Parts, llvm::ArrayRef<std::string> Flags,
        llvm::ArrayRef<std::string> LinkFlags = {}) const;

private:
  llvm::Error checkOutput() const;
  bool replacesFile() const;

  const Command &Options;
  llvm::ArrayRef<std::string> ClangFlags;
  InputFiles &Inputs;
  std::vector<Unit> Units;
  Compiler Clang;
  OutputFile Output;
  llvm::SmallVector<std::pair<OutputFile *, std::string>, 1> MoreOutputs;
  bool HasDatabase = false, IsWholeDatabase = false;
  bool NeedsOneProgram = true, HasSelected = false;
  std::vector<std::string> Failed;
};

} // namespace layline

#endif // LAYLINE_TOOLS_LAYLINE_INVOCATION_H
