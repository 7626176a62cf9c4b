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

  std::string pluginFlag() const { return "-fpass-plugin=" + Plugin; }

  /// Compiles \p U with \p Flags added, within \p Seconds unless that is 0. An
  /// error has clang's messages in it. Thread-safe, as are the next two.
  llvm::Error compile(const Unit &U, llvm::ArrayRef<llvm::StringRef> Flags,
                      llvm::StringRef Output, unsigned Seconds = 0) const;

  /// Compiles \p U and returns Layline's remarks. It leaves no file behind.
  llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>
  remarksFor(const Unit &U, llvm::ArrayRef<llvm::StringRef> Flags) const;

  /// Runs the front end alone.
  llvm::Error emitBitcode(const Unit &U, llvm::StringRef Output) const;

  /// Compiles and links. \p Output is replaced only if all goes well.
  llvm::Error build(llvm::ArrayRef<Unit> Units,
                    llvm::ArrayRef<llvm::StringRef> Flags,
                    llvm::ArrayRef<std::string> LinkFlags,
                    llvm::StringRef Output, unsigned Jobs) const;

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
