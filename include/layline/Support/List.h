//===- List.h - The file of -layline-list -----------------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A list has settings, in LLVM's special-case-list format, and entries that
// hold what a run has shown of one function. docs/integration.md has the
// syntax.
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_SUPPORT_LIST_H
#define LAYLINE_SUPPORT_LIST_H

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/SpecialCaseList.h"
#include <optional>

namespace layline {

/// The value of a `heat:` entry, such as "7.1% 412".
struct MeasuredHeat {
  static std::optional<MeasuredHeat> parse(llvm::StringRef Text);
  std::string str() const;

  /// The function's own share of the program's run time.
  double Share = 0;
  /// Its calls, over the runs of the program's average instruction.
  double Calls = 0;
};

/// The value of a `branch:` entry, such as "97%" or "3:40% default:22%".
struct SuccessorShares {
  static std::optional<SuccessorShares> parse(llvm::StringRef Text);
  std::string str() const;

  /// By successorLabel. The other successors divide the rest.
  llvm::SmallVector<std::pair<std::string, double>, 1> Shares;
};

/// A line about one function, of the kinds that `layline tune` writes.
struct ListEntry {
  static constexpr llvm::StringLiteral Heat = "heat", Branch = "branch",
                                       Skip = "skip";
  std::string str() const;

  llvm::StringRef Kind;
  /// As plainName gives it.
  std::string Function;
  /// Of a branch: see BranchKeys.h.
  std::string Key;
  std::string Value, Comment;
  unsigned Line = 0;
};

class List {
public:
  static constexpr unsigned Version = 2;
  static constexpr llvm::StringLiteral Section = "layline";

  static llvm::Expected<List> read(llvm::StringRef Path);

  /// Returns the last line that gives \p Setting to \p Name, or 0. \p Prefix is
  /// `fun` or `src`.
  unsigned lineThatSets(llvm::StringRef Setting, llvm::StringRef Prefix,
                        llvm::StringRef Name) const {
    return Globs->inSectionBlame(Section, Prefix, Name, Setting).second;
  }

  /// By function, each in the order of the file.
  llvm::StringMap<std::vector<ListEntry>> Entries;

private:
  llvm::Error parse(llvm::StringRef Text);

  std::unique_ptr<llvm::SpecialCaseList> Globs;
};

} // namespace layline

#endif // LAYLINE_SUPPORT_LIST_H
