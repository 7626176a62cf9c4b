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

} // namespace layline

#endif // LAYLINE_TOOLS_LAYLINE_SUBPROCESS_H
