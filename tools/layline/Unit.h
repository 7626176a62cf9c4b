//===- Unit.h - A file and its flags ----------------------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_TOOLS_LAYLINE_UNIT_H
#define LAYLINE_TOOLS_LAYLINE_UNIT_H

#include "InputFiles.h"

namespace layline {

/// One source file, as its build compiles it.
struct Unit {
  std::string File;
  /// Where the compiler runs. Empty for the current directory.
  std::string Directory = {};
  /// What clang is given: File as the build spells it, or bitcode made from it.
  std::string Input = File;
  /// The value of -x for Input.
  std::string Language = "none";
  /// Clang's flags. None makes it write a file.
  std::vector<std::string> Arguments = {};
  /// The object that the build makes of it, if that is known.
  std::string Output = {};
};

/// Adds to \p U those of \p Given that bear on its code. It leaves out inputs,
/// flags that write files or stop early, and flags that clang does not know.
/// Response files go to \p Inputs.
llvm::Error addArguments(Unit &U, llvm::ArrayRef<std::string> Given,
                         InputFiles &Inputs);

/// Returns \p U with the bitcode at \p Path in the place of its source.
Unit withBitcode(Unit U, llvm::StringRef Path);

/// Returns \p File as seen from \p Directory, which may be empty.
std::string resolve(llvm::StringRef Directory, llvm::StringRef File);

/// Returns the one name that all names of the file at \p Path have in common.
std::string realPath(llvm::StringRef Path);

/// Returns the last argument of \p U that starts with \p Prefix, if any.
llvm::StringRef lastFlag(const Unit &U, llvm::StringRef Prefix);

/// Returns true if \p U needs the C++ library.
bool isCxx(const Unit &U);

} // namespace layline

#endif // LAYLINE_TOOLS_LAYLINE_UNIT_H
