//===- Writers.h - A record as text, JSON or a page -------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_REPORT_WRITERS_H
#define LAYLINE_REPORT_WRITERS_H

#include "layline/Report/Record.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/raw_ostream.h"
#include <map>

namespace layline {

/// Raised when a field of the JSON goes or changes its meaning.
inline constexpr int ReportFormatVersion = 2;

struct Report {
  /// In the order to show them.
  std::vector<FunctionRecord> Functions;
  /// The costliest first. Absent if there was no profile.
  std::optional<std::vector<WrongGuess>> WrongGuesses = {};
  /// The whole program, as stock clang and as Layline build it.
  Figures Before = {}, After = {};
  uint64_t Budget = 0;
  /// The files that could not be compiled.
  std::vector<std::string> Failed = {};
  /// What each reason for a guess means.
  std::map<std::string, std::string> Reasons = {};
};

/// Returns the text of a source file, or nothing if it cannot be read. The text
/// must outlive the call that asks for it.
using SourceReader = llvm::function_ref<llvm::StringRef(llvm::StringRef Path)>;

/// Writes the totals, the greatest gains and the costliest wrong guesses.
void writeSummary(const Report &R, llvm::raw_ostream &OS);

/// Writes everything but the blocks. docs/report.md lists the fields.
void writeJSON(const Report &R, llvm::raw_ostream &OS);

/// Writes one page that needs no other file.
void writeHTML(const Report &R, SourceReader ReadSource, llvm::raw_ostream &OS);

/// Returns \p Text with \p Edits made, whose ranges nest.
std::string applyEdits(llvm::StringRef Text, llvm::ArrayRef<Wrapping> Edits);

/// Writes the change of the file at \p Path as a unified diff. \p Old and \p
/// New have as many lines.
void writeDiff(llvm::StringRef Path, llvm::StringRef Old, llvm::StringRef New,
               llvm::raw_ostream &OS);

} // namespace layline

#endif // LAYLINE_REPORT_WRITERS_H
