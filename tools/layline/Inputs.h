//===- Inputs.h - What to compile, and with which flags ---------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_TOOLS_LAYLINE_INPUTS_H
#define LAYLINE_TOOLS_LAYLINE_INPUTS_H

#include "InputFiles.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace layline {

/// One source file, as its build compiles it.
struct Unit {
  std::string File;
  /// Where the compiler runs. Empty for the current directory.
  std::string Directory;
  /// Clang's arguments, File among them. None makes it write a file.
  std::vector<std::string> Arguments;
};

/// Returns a unit for each of \p Files, compiled with \p Flags. With the path
/// of a compile_commands.json, or of its directory, in \p Database, the flags
/// are added to those that it gives, and no files means all that it has.
/// The files that are named or read, selected or not, go to \p Inputs.
llvm::Expected<std::vector<Unit>> findUnits(llvm::ArrayRef<std::string> Files,
                                            llvm::StringRef Database,
                                            llvm::ArrayRef<std::string> Flags,
                                            InputFiles &Inputs);

/// Returns \p U with the bitcode at \p Path in the place of its source.
Unit withBitcode(Unit U, llvm::StringRef Path);

/// Returns \p File as seen from \p Directory, which may be empty.
std::string resolve(llvm::StringRef Directory, llvm::StringRef File);

/// Returns the last argument of \p U that starts with \p Prefix, if any.
llvm::StringRef lastFlag(const Unit &U, llvm::StringRef Prefix);

/// Returns true if \p U needs the C++ library.
bool isCxx(const Unit &U);

} // namespace layline

#endif // LAYLINE_TOOLS_LAYLINE_INPUTS_H
