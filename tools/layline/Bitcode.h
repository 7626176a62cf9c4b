//===- Bitcode.h - What the front end makes of a program --------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_TOOLS_LAYLINE_BITCODE_H
#define LAYLINE_TOOLS_LAYLINE_BITCODE_H

#include "Invocation.h"

namespace llvm {
class Module;
} // namespace llvm

namespace layline {

/// Reads the IR at \p Path, and passes it to \p Use.
llvm::Error withModule(llvm::StringRef Path,
                       llvm::function_ref<llvm::Error(llvm::Module &)> Use);

llvm::Error saveModule(const llvm::Module &M, llvm::StringRef Path);

/// The unoptimised bitcode of each unit of a program, in temporary files.
class Bitcode {
public:
  /// Changes a module, given its unit's index. Calls run in parallel.
  using Editor = llvm::function_ref<llvm::Error(size_t, llvm::Module &)>;

  /// Runs the front end on the units of \p Call, which it may narrow.
  llvm::Error emit(Invocation &Call);

  /// Rewrites each file.
  llvm::Error edit(unsigned Jobs, Editor Edit);

  /// The units, each with its bitcode in the place of its source.
  llvm::ArrayRef<Unit> units() const { return Units; }

  /// The symbols that the units define for one another.
  const llvm::StringSet<> &exports() const { return Exports; }

private:
  Scratch Directory;
  std::vector<Unit> Units;
  llvm::StringSet<> Exports;
};

} // namespace layline

#endif // LAYLINE_TOOLS_LAYLINE_BITCODE_H
