//===- Workload.h - The command of tune --run -------------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_TOOLS_LAYLINE_WORKLOAD_H
#define LAYLINE_TOOLS_LAYLINE_WORKLOAD_H

#include "Scratch.h"
#include "Subprocess.h"
#include "layline/Tuning/Cost/Profile.h"

namespace layline {

/// A shell command in which {} stands for a program. Every program gets the
/// same path, so that the path cannot change the output or the time.
class Workload {
public:
  /// \p Name is the file name that programs get.
  llvm::Error create(llvm::StringRef Command, llvm::StringRef Name);

  /// Makes \p Contents the program that is run.
  llvm::Error install(llvm::StringRef Contents) const;

  /// Fails if the command does, or takes over \p Seconds unless that is 0.
  llvm::Expected<Measurement> run(unsigned Seconds) const;

  /// Runs an instrumented program, and returns what all its processes counted.
  llvm::Expected<Profile> profile() const;

private:
  Scratch Directory;
  std::string Program, Script;
};

} // namespace layline

#endif // LAYLINE_TOOLS_LAYLINE_WORKLOAD_H
