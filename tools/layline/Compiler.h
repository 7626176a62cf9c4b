//===- Compiler.h - Run clang with the plugin -------------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_TOOLS_COMPILER_H
#define LAYLINE_TOOLS_COMPILER_H

#include "Inputs.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/MemoryBuffer.h"

namespace layline {

class Compiler {
public:
  /// Finds the plugin beside this program, and the clang that can load it.
  /// \p Clang, unless empty, is the user's choice.
  static llvm::Expected<Compiler> find(llvm::StringRef Clang);

  /// Compiles \p U with \p Flags added and returns Layline's remarks. It leaves
  /// no file behind. An error has clang's messages in it. Thread-safe.
  llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>
  remarksFor(const Unit &U, llvm::ArrayRef<llvm::StringRef> Flags) const;

private:
  std::string Clang, Plugin;
};

/// Calls \p Work with the index of each unit, on \p Jobs threads or, for 0, on
/// every core, and shows progress once it takes long. After an error it starts
/// no more, and returns the error of the earliest unit.
llvm::Error forEachUnit(llvm::ArrayRef<Unit> Units, unsigned Jobs,
                        llvm::function_ref<llvm::Error(size_t)> Work);

} // namespace layline

#endif // LAYLINE_TOOLS_COMPILER_H
