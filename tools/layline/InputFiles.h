//===- InputFiles.h - Every file that a command reads -----------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_TOOLS_LAYLINE_INPUTFILES_H
#define LAYLINE_TOOLS_LAYLINE_INPUTFILES_H

#include "llvm/Support/VirtualFileSystem.h"
#include <mutex>
#include <set>

namespace layline {

/// The files that the output must not replace. It is also a view of the real
/// file system that adds whatever is read through it. Thread-safe.
///
/// Relative paths are taken within a Directory, unless that is empty.
class InputFiles : public llvm::vfs::ProxyFileSystem {
public:
  InputFiles() : ProxyFileSystem(llvm::vfs::getRealFileSystem()) {}

  void add(const llvm::Twine &Path, llvm::StringRef Directory = "");

  /// Adds the response files among \p Arguments, and those that they name.
  void addResponseFiles(llvm::ArrayRef<std::string> Arguments);

  /// Adds the programs, configuration files, inputs and libraries that appear
  /// in \p Listing, the output of `clang -###`.
  void addFromJobs(llvm::StringRef Listing, llvm::StringRef Directory = "");

  /// Adds what the dependency file at \p Path lists, if there is one. It needs
  /// a rule for each file, as linkers and `clang -MP` write.
  void addFromRules(llvm::StringRef Path, llvm::StringRef Directory = "");

  /// Fails if \p Output is one of the files, under whatever name.
  llvm::Error checkOutput(llvm::StringRef Output) const;

  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
  openFileForRead(const llvm::Twine &Path) override;

private:
  void addMembers(llvm::StringRef Path);
  void addFromArguments(llvm::ArrayRef<const char *> Arguments,
                        llvm::StringRef Directory);
  void addLibraries(llvm::ArrayRef<const char *> Arguments);

  mutable std::mutex Mutex;
  std::set<std::string> Paths;
};

} // namespace layline

#endif // LAYLINE_TOOLS_LAYLINE_INPUTFILES_H
