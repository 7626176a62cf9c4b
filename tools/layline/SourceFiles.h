//===- SourceFiles.h - The text of the sources ------------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_TOOLS_LAYLINE_SOURCEFILES_H
#define LAYLINE_TOOLS_LAYLINE_SOURCEFILES_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

namespace layline {

/// Reads each file once. One that cannot be read is empty.
class SourceFiles {
public:
  llvm::StringRef text(llvm::StringRef Path) {
    const File &Own = read(Path);
    return Own.Buffer ? Own.Buffer->getBuffer() : "";
  }

  /// Lines are counted from 1.
  llvm::StringRef line(llvm::StringRef Path, size_t Number) {
    const File &Own = read(Path);
    return Number - 1 < Own.Lines.size() ? Own.Lines[Number - 1] : "";
  }

private:
  struct File {
    std::unique_ptr<llvm::MemoryBuffer> Buffer;
    llvm::SmallVector<llvm::StringRef, 0> Lines;
  };

  const File &read(llvm::StringRef Path) {
    auto [It, IsNew] = Files.try_emplace(Path);
    File &Own = It->second;
    // A #line can name anything, even a pipe.
    if (IsNew && llvm::sys::fs::is_regular_file(Path))
      if (auto Buffer = llvm::MemoryBuffer::getFile(Path)) {
        Own.Buffer = std::move(*Buffer);
        Own.Buffer->getBuffer().split(Own.Lines, '\n');
      }
    return Own;
  }

  llvm::StringMap<File> Files;
};

} // namespace layline

#endif // LAYLINE_TOOLS_LAYLINE_SOURCEFILES_H
