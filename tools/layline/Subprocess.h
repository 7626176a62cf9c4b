//===- Subprocess.h - Run another program -----------------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_TOOLS_LAYLINE_SUBPROCESS_H
#define LAYLINE_TOOLS_LAYLINE_SUBPROCESS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace layline {

/// Runs \p Command, within \p Seconds unless that is 0, and returns what it
/// printed, as an error if it failed. A timeout or a signal ends it along with
/// all that it started, and none of their temporary files stays. Thread-safe.
llvm::Expected<std::string> runProgram(llvm::ArrayRef<llvm::StringRef> Command,
                                       unsigned Seconds = 0);

struct Measurement {
  /// User and system time, with that of the children.
  double Seconds;
  /// Of what it wrote to the standard output.
  uint64_t OutputHash;
};

/// The same, with the variables of \p Environment added. An error has only what
/// it wrote to the standard error.
llvm::Expected<Measurement>
measureProgram(llvm::ArrayRef<llvm::StringRef> Command,
               llvm::ArrayRef<llvm::StringRef> Environment, unsigned Seconds);

/// Returns \p Word as a shell has to be given it.
std::string quoteForShell(llvm::StringRef Word);

} // namespace layline

#endif // LAYLINE_TOOLS_LAYLINE_SUBPROCESS_H
