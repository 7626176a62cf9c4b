//===- Compiler.h - Run clang with the plugin -------------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_TOOLS_LAYLINE_COMPILER_H
#define LAYLINE_TOOLS_LAYLINE_COMPILER_H

#include "Unit.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/MemoryBuffer.h"

namespace layline {

class Compiler {
public:
  /// Finds the plugin beside this program, and the clang that can load it.
  /// \p Clang, unless empty, is the user's choice. All three go to \p Inputs.
  static llvm::Expected<Compiler> find(llvm::StringRef Clang,
                                       InputFiles &Inputs);

  /// Returns the path of one of the config files that come with the plugin.
  static llvm::Expected<std::string> findConfig(llvm::StringRef Name);

  std::string pluginFlag() const { return "-fpass-plugin=" + Plugin; }

  /// Compiles \p U with \p Flags added, within \p Seconds unless that is 0. An
  /// error has clang's messages in it. Thread-safe, as is the next.
  llvm::Error compile(const Unit &U, llvm::ArrayRef<llvm::StringRef> Flags,
                      llvm::StringRef Output, unsigned Seconds = 0) const;

  /// Runs the front end alone.
  llvm::Error emitBitcode(const Unit &U, llvm::StringRef Output) const;

  /// Returns the path of the real driver, behind any script that starts it.
  llvm::Expected<std::string> driverPath() const;

  /// Links \p Arguments, which have the objects of \p Units among them, and
  /// returns the program. What the link reads goes to \p Inputs, if not null.
  llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>
  link(llvm::ArrayRef<Unit> Units, llvm::ArrayRef<std::string> Arguments,
       InputFiles *Inputs) const;

  /// Adds what a compile of \p U reads. It runs the preprocessor. Thread-safe.
  llvm::Error findCompileInputs(const Unit &U, InputFiles &Inputs) const;

  /// Adds the files that \p Flags would name in a link, by `clang -###`.
  void findNamedInputs(llvm::ArrayRef<std::string> Flags,
                       InputFiles &Inputs) const;

  /// Adds what a link with \p Flags reads, by trying one without any object.
  void findLinkInputs(llvm::ArrayRef<Unit> Units,
                      llvm::ArrayRef<std::string> Flags,
                      InputFiles &Inputs) const;

private:
  /// The same as compile, but returns what clang printed.
  llvm::Expected<std::string> run(const Unit &U,
                                  llvm::ArrayRef<llvm::StringRef> Flags,
                                  llvm::StringRef Output,
                                  unsigned Seconds = 0) const;

  std::string Clang, Plugin;
};

/// Calls \p Work with the index of each unit, on \p Jobs threads or, for 0, on
/// every core, and shows progress once it takes long. After an error it starts
/// no more, and returns the error of the earliest unit.
llvm::Error forEachUnit(llvm::ArrayRef<Unit> Units, unsigned Jobs,
                        llvm::function_ref<llvm::Error(size_t)> Work);

} // namespace layline

#endif // LAYLINE_TOOLS_LAYLINE_COMPILER_H
