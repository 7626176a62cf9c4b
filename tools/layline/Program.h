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
  static llvm::Expected<std::unique_ptr<Program>> load(Invocation &Call,
                                                       const Profile *Counts);

  /// The same with the profile at \p ProfilePath, which may be empty.
  static llvm::Expected<std::unique_ptr<Program>>
  load(Invocation &Call, llvm::StringRef ProfilePath);

  llvm::ArrayRef<SourceUnit> sources() const { return Sources; }
  /// The units, each with its scoped bitcode.
  llvm::ArrayRef<Unit> units() const { return Code.units(); }

  struct Build {
    /// Why it could not be compiled, or empty.
    std::string Problem;
    std::vector<UnitCost> Units;
    ProgramCost Cost;
    /// One for each unit, if they were asked for.
    std::vector<Record> Remarks;
  };

  /// Compiles the program with each set of \p Flags added, all in parallel.
  /// Unless \p Seconds is 0, a file may take that long.
  std::vector<Build> cost(llvm::ArrayRef<std::vector<std::string>> Flags,
                          unsigned Seconds, bool WithRemarks = false) const;

  /// Costs one build, with \p Flags added and no time limit.
  llvm::Expected<Build>
  costOne(const std::vector<std::string> &Flags = {}) const;

private:
  llvm::Error costUnit(size_t Index, llvm::ArrayRef<std::string> Flags,
                       unsigned Seconds, Build &Into) const;

  Compiler Clang;
  unsigned Jobs = 0;
  Bitcode Code;
  std::vector<SourceUnit> Sources;
  SourceRuns Source;
};

/// Adds to \p Flags what passes \p Option to the plugin.
void addOption(std::vector<std::string> &Flags, const llvm::Twine &Option);

/// Adds the flags that give stock clang's object file, byte for byte.
void addStockOptions(std::vector<std::string> &Flags);

} // namespace layline

#endif // LAYLINE_TOOLS_LAYLINE_PROGRAM_H
