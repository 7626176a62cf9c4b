//===- Selection.h - Which files make up a program --------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A compilation database has no link commands. So a program is a file that
// defines main, the other files of its target where the objects' paths tell
// that, and whatever defines the symbols that these need, as if all the rest
// were one archive.
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_TOOLS_LAYLINE_SELECTION_H
#define LAYLINE_TOOLS_LAYLINE_SELECTION_H

#include "Unit.h"
#include "llvm/ADT/StringSet.h"

namespace llvm {
class Module;
} // namespace llvm

namespace layline {

/// What a linker would see of a unit.
struct Symbols {
  Symbols() = default;
  explicit Symbols(const llvm::Module &M);

  /// Strong are those of Defined that no other unit may define too.
  llvm::StringSet<> Defined, Strong;
  std::vector<std::string> Needed;
  bool HasConstructors = false;
};

/// Returns the indices of \p Units, less those that compile a file again for
/// the same symbols, as a static and a shared library do.
std::vector<size_t> withoutRepeats(llvm::ArrayRef<Unit> Units,
                                   llvm::ArrayRef<Symbols> Tables);

/// Returns the indices of the units of the program \p Name. That may be empty
/// if there is only one program, or none, as for a library.
llvm::Expected<std::vector<size_t>>
selectProgram(llvm::ArrayRef<Unit> Units, llvm::ArrayRef<Symbols> Tables,
              llvm::StringRef Name);

} // namespace layline

#endif // LAYLINE_TOOLS_LAYLINE_SELECTION_H
