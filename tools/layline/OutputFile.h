//===- OutputFile.h - Write what -o names -----------------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_TOOLS_LAYLINE_OUTPUTFILE_H
#define LAYLINE_TOOLS_LAYLINE_OUTPUTFILE_H

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/Error.h"

namespace layline {

/// What -o names.
enum class Product { Document, Program };

/// A plain file, which is replaced in one step, or a stream, which is written
/// to: `-`, an open descriptor such as /dev/stdout, a FIFO or a device.
class OutputFile {
public:
  /// Fails now, and not after the long work, if \p Name cannot be written. It
  /// changes no file. For a FIFO it waits for a reader, as a shell does.
  llvm::Error open(llvm::StringRef Name, Product Kind);

  llvm::Error write(llvm::StringRef Contents);

  /// Returns true if write() would replace an existing file.
  bool replacesFile() const;

  bool isStandardOutput() const;

private:
  std::error_code replace(llvm::StringRef Contents) const;

  std::string Name;
  Product Kind = Product::Document;
  /// Where the symbolic links from Name end.
  llvm::SmallString<128> Target;
  /// The descriptor of a stream, which stays open until the process ends.
  std::optional<int> Stream;
};

} // namespace layline

#endif // LAYLINE_TOOLS_LAYLINE_OUTPUTFILE_H
