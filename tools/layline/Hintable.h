//===- Hintable.h - Where a hint can be written -----------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A hint wraps an expression, and must not change what the program means. So
// the expression has to be written at the same level as the `if`, `&&` or `?`
// that tests it: both in the file, or both in the body of one macro.
//
//   #define EMPTY(S) (!(S)->Size)
//   #define DROP(S) if (EMPTY(S) || --(S)->Uses == 0) free(S)
//                       ^^^^^^^^    ^^^^^^^^^^^^^^^^
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_TOOLS_LAYLINE_HINTABLE_H
#define LAYLINE_TOOLS_LAYLINE_HINTABLE_H

#include "Unit.h"
#include <map>

namespace layline {

/// Some bytes of a file, by its real path.
struct FileRange {
  auto operator<=>(const FileRange &) const = default;

  std::string File;
  unsigned Begin = 0, End = 0;
};

/// An expression that decides a branch, and has no other use.
struct Hintable {
  enum class Form {
    /// It is 0 or 1, and can be an argument as it is.
    Boolean,
    /// A number or a pointer.
    Scalar,
    /// Of a class, or of a type that a template leaves open.
    Object,
    /// What a switch chooses by.
    Choice
  };
  Form Kind = Form::Scalar;
  unsigned Line = 0;
  /// Of a switch: how each value is spelled.
  std::map<std::string, std::string> Cases;
  /// Where the body of the macro begins, if it is in one.
  std::optional<unsigned> Macro;
  /// How often the compiler met it: once for each expansion of that macro.
  unsigned Uses = 0;
  /// Whether it was met on a line that was asked for.
  bool IsWanted = false;
};

struct Hintables {
  void add(const Hintables &Other);

  /// Returns false if some expansion of its macro uses the range for something
  /// else, as #if or a string does.
  bool isSafe(const FileRange &Range) const;

  std::map<FileRange, Hintable> Found;
  /// By the file and offset of a macro's body.
  std::map<std::pair<std::string, unsigned>, unsigned> Expansions;
};

/// Lines, by the real path of their file.
using LineSet = std::set<std::pair<std::string, unsigned>>;

/// Parses \p U, and returns what is on \p Wanted or in a macro. It leaves out
/// system headers. \p Driver is the path of clang. Thread-safe.
Hintables findHintables(llvm::StringRef Driver, const Unit &U,
                        const LineSet &Wanted);

} // namespace layline

#endif // LAYLINE_TOOLS_LAYLINE_HINTABLE_H
