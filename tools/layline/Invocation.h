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

  const Command &Options;
  llvm::ArrayRef<std::string> ClangFlags;
  InputFiles &Inputs;
  std::vector<Unit> Units;
  Compiler Clang;
  OutputFile Output;
};

} // namespace layline

#endif // LAYLINE_TOOLS_LAYLINE_INVOCATION_H
