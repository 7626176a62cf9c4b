//===- Command.h - What subcommands share -----------------------*- C++ -*-===//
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

class Invocation;

/// A subcommand of the form `layline NAME FILE... -- CLANG FLAGS`. The
/// constructor registers it, so each is defined as a global.
struct Command : llvm::cl::SubCommand {
  using Action = llvm::Error (*)(Invocation &);

  /// \p Examples end the text of --help.
  Command(llvm::StringRef Name, llvm::StringRef Description,
          llvm::StringRef Examples, Product Makes, Action Run);

  llvm::StringRef Examples;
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

} // namespace layline

#endif // LAYLINE_TOOLS_LAYLINE_COMMAND_H
