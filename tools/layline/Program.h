//===- Program.h - A program, ready to be costed ----------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_TOOLS_LAYLINE_PROGRAM_H
#define LAYLINE_TOOLS_LAYLINE_PROGRAM_H

#include "Bitcode.h"
#include "Invocation.h"
#include "layline/Tuning/Cost/ProgramCost.h"

namespace layline {

/// The front end runs once. Each build to be costed starts from its bitcode.
class Program {
public:
  /// \p Counts may be null. It warns of the functions that a profile lacks.
  static llvm::Expected<std::unique_ptr<Program>> load(const Invocation &Call,
                                                       const Profile *Counts);

  /// The same with the profile at \p ProfilePath, which may be empty.
  static llvm::Expected<std::unique_ptr<Program>>
  load(const Invocation &Call, llvm::StringRef ProfilePath);

  llvm::ArrayRef<SourceUnit> sources() const { return Sources; }

  struct Build {
    /// Why it could not be compiled, or empty.
    std::string Problem;
    std::vector<UnitCost> Units;
    ProgramCost Cost;
  };

  /// Compiles the program with each set of \p Flags added, all in parallel.
  /// Unless \p Seconds is 0, a file may take that long.
  std::vector<Build> cost(llvm::ArrayRef<std::vector<std::string>> Flags,
                          unsigned Seconds) const;

  /// Costs one build, with \p Flags added and no time limit.
  llvm::Expected<Build>
  costOne(const std::vector<std::string> &Flags = {}) const;

private:
  llvm::Expected<UnitCost> costUnit(size_t Index,
                                    llvm::ArrayRef<std::string> Flags,
                                    unsigned Seconds) const;

  Compiler Clang;
  unsigned Jobs = 0;
  Bitcode Code;
  std::vector<SourceUnit> Sources;
  SourceRuns Source;
};

} // namespace layline

#endif // LAYLINE_TOOLS_LAYLINE_PROGRAM_H
