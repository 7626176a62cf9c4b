//===- Marker.h - Show what Layline built -----------------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// An object gets a string with Layline's version and options, and a record of
// each function: the offset from the record to it, and its size. A record is
// tied to its function's section, so a linker keeps only those of the code that
// it keeps. Both are loaded with the program, as strip would remove them
// otherwise. `layline check` reads them.
//
// Kernels and firmware have linker scripts that place each loaded section by
// name. They get only the string, in .comment. It is no ELF note, since linkers
// put those first, where they displace an entry point or the build ID.
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_CODEGEN_MARKER_H
#define LAYLINE_CODEGEN_MARKER_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"

namespace llvm {
class Function;
class Module;
class TargetMachine;
} // namespace llvm

namespace layline {

/// The string is this, the version, and the options.
inline constexpr llvm::StringLiteral MarkerPrefix = "Layline ";
inline constexpr llvm::StringLiteral MarkerSection = ".layline.v1.build";

/// In the first, an offset has 4 bytes, and in the second 8. A size has 4.
inline constexpr llvm::StringLiteral NearRecords = ".layline.v1.code",
                                     FarRecords = ".layline.v1.code64";

/// Marks \p M, unless \p IsBuilt holds for none of its functions.
void leaveMarker(llvm::Module &M, const llvm::TargetMachine &TM,
                 llvm::StringRef Version,
                 llvm::function_ref<bool(const llvm::Function &)> IsBuilt);

} // namespace layline

#endif // LAYLINE_CODEGEN_MARKER_H
