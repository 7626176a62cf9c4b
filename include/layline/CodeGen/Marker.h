//===- Marker.h - Show what Layline built -----------------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// An object gets an ELF note with Layline's version and options, and a record
// of each function: the offset from the record to it, and its size. A record is
// tied to its function's section, so a linker keeps only those of the code that
// it keeps. Both are loaded with the program, as strip would remove them
// otherwise. `layline check` reads them.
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

/// The note's section and owner. Its type is the version of this format.
inline constexpr llvm::StringLiteral NoteSection = ".note.layline",
                                     NoteOwner = "Layline";
inline constexpr unsigned NoteType = 1;

/// In the first, an offset has 4 bytes, and in the second 8. A size has 4.
inline constexpr llvm::StringLiteral NearRecords = ".layline.code",
                                     FarRecords = ".layline.code64";

/// Marks \p M, unless \p IsBuilt holds for none of its functions.
void leaveMarker(llvm::Module &M, const llvm::TargetMachine &TM,
                 llvm::StringRef Version,
                 llvm::function_ref<bool(const llvm::Function &)> IsBuilt);

} // namespace layline

#endif // LAYLINE_CODEGEN_MARKER_H
