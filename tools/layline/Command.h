//===- Command.h - Subcommands ----------------------------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_TOOLS_LAYLINE_COMMAND_H
#define LAYLINE_TOOLS_LAYLINE_COMMAND_H

#include "OutputFile.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Error.h"

namespace layline {

class InputFiles;
class Invocation;

/// A subcommand. The constructor registers it, so each is defined as a global.
class Verb : public llvm::cl::SubCommand {
public:
  /// \p Examples end the text of --help.
  Verb(llvm::StringRef Name, llvm::StringRef Description,
       llvm::StringRef Examples);
  virtual ~Verb() = default;

  /// Returns all of them, by name.
  static llvm::ArrayRef<Verb *> all();

  /// \p ClangFlags stood after `--`. \p Inputs has the response files.
  virtual llvm::Error run(llvm::ArrayRef<std::string> ClangFlags,
                          InputFiles &Inputs) = 0;

  llvm::StringRef Examples;
};

/// A subcommand of the form `layline NAME FILE... -- CLANG FLAGS`.
struct Command : Verb {
  using Action = llvm::Error (*)(Invocation &);

  Command(llvm::StringRef Name, llvm::StringRef Description,
          llvm::StringRef Examples, Product Makes, Action Run);

  llvm::Error run(llvm::ArrayRef<std::string> ClangFlags,
                  InputFiles &Inputs) override;

  Product Makes;
  Action Run;

  llvm::cl::list<std::string> Files;
  llvm::cl::opt<std::string> Output;
  llvm::cl::opt<std::string> Database;
  llvm::cl::opt<std::string> Program;
  llvm::cl::opt<std::string> Clang;
  llvm::cl::opt<unsigned> Jobs;
};

/// The --profile of a subcommand that costs a program.
struct ProfileOption : llvm::cl::opt<std::string> {
  explicit ProfileOption(Command &Owner);
};

/// The category of every option. --help hides the many that LLVM brings.
llvm::cl::OptionCategory &toolCategory();

inline constexpr llvm::StringLiteral Purpose =
    "Checks, explains, costs and tunes the code that Layline generates";

} // namespace layline

#endif // LAYLINE_TOOLS_LAYLINE_COMMAND_H
