//===- Scratch.h - A temporary directory ------------------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_TOOLS_LAYLINE_SCRATCH_H
#define LAYLINE_TOOLS_LAYLINE_SCRATCH_H

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/FileSystem.h"

namespace layline {

/// A private directory. It goes with everything in it.
class Scratch {
public:
  Scratch() = default;
  Scratch(const Scratch &) = delete;
  ~Scratch() {
    // A directory that stays behind is no reason to fail.
    if (!Root.empty())
      std::ignore = llvm::sys::fs::remove_directories(Root);
  }

  /// A \p Prefix that is not absolute is taken within the system's directory.
  llvm::Error create(const llvm::Twine &Prefix = "layline") {
    llvm::SmallString<128> Path;
    std::error_code EC = llvm::sys::fs::createUniqueDirectory(Prefix, Path);
    if (!EC)
      EC = llvm::sys::fs::make_absolute(Path);
    if (EC)
      return llvm::createStringError("cannot make a temporary directory: " +
                                     EC.message());
    Root = Path;
    return llvm::Error::success();
  }

  std::string path(const llvm::Twine &Name) const {
    return (Root + "/" + Name).str();
  }

private:
  llvm::SmallString<128> Root;
};

} // namespace layline

#endif // LAYLINE_TOOLS_LAYLINE_SCRATCH_H
