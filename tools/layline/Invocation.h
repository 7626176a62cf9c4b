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

namespace layline {

/// Takes a subcommand from its command line to its output, and sees to it that
/// the output replaces no input.
class Invocation {
public:
  /// \p Inputs has the files that were read so far.
  Invocation(const Command &Options, llvm::ArrayRef<std::string> ClangFlags,
             InputFiles &Inputs)
      : Options(Options), ClangFlags(ClangFlags), Inputs(Inputs) {}

  /// Finds the units and the compiler, adds \p UnitFlags to each unit, and
  /// checks the output against the inputs so far. Call it before any method but
  /// addInput.
  llvm::Error prepare(llvm::ArrayRef<std::string> UnitFlags = {});

  void addInput(const llvm::Twine &Path) { Inputs.add(Path); }

  llvm::ArrayRef<Unit> units() const { return Units; }
  const Compiler &compiler() const { return Clang; }
  llvm::ArrayRef<std::string> clangFlags() const { return ClangFlags; }
  unsigned jobs() const { return Options.Jobs; }
  bool writesToStandardOutput() const { return Output.isStandardOutput(); }

  /// Makes \p Contents the output.
  llvm::Error write(llvm::StringRef Contents);

  /// Compiles \p Parts with \p Flags added, and links them into the output.
  llvm::Error build(llvm::ArrayRef<Unit> Parts,
                    llvm::ArrayRef<llvm::StringRef> Flags,
                    llvm::ArrayRef<std::string> LinkFlags);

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
