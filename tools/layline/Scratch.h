//===- Scratch.h - A temporary directory ------------------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_TOOLS_LAYLINE_SCRATCH_H
#define LAYLINE_TOOLS_LAYLINE_SCRATCH_H

#include "Interrupt.h"
#include "llvm/ADT/SmallString.h"
#include <optional>

namespace layline {

/// A private directory, removed with its contents on destruction or on a
/// signal.
class Scratch {
public:
  ~Scratch() { remove(); }

  llvm::Error create();

  llvm::StringRef path() const { return Root; }
  std::string path(const llvm::Twine &Name) const {
    return (Root + "/" + Name).str();
  }

private:
  void remove() const;

  llvm::SmallString<128> Root;
  std::optional<OnInterrupt> Removal;
};

/// For a temporary file. What users get goes through OutputFile.
llvm::Error writeFile(llvm::StringRef Path, llvm::StringRef Contents);

} // namespace layline

#endif // LAYLINE_TOOLS_LAYLINE_SCRATCH_H
