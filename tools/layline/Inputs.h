//===- Inputs.h - The files that a command is given -------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_TOOLS_LAYLINE_INPUTS_H
#define LAYLINE_TOOLS_LAYLINE_INPUTS_H

#include "Unit.h"

namespace layline {

/// Returns a unit for each of \p Files, compiled with \p Flags. With the path
/// of a compile_commands.json, or of its directory, in \p Database, the flags
/// are added to those that it gives, and no files means all that it has.
/// The files that are named or read, selected or not, go to \p Inputs.
llvm::Expected<std::vector<Unit>> findUnits(llvm::ArrayRef<std::string> Files,
                                            llvm::StringRef Database,
                                            llvm::ArrayRef<std::string> Flags,
                                            InputFiles &Inputs);

} // namespace layline

#endif // LAYLINE_TOOLS_LAYLINE_INPUTS_H
