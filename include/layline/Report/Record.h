//===- Record.h - What a report says ----------------------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_REPORT_RECORD_H
#define LAYLINE_REPORT_RECORD_H

#include "llvm/Support/Error.h"
#include <optional>
#include <string>
#include <vector>

namespace layline {

/// Columns from here on only tell instructions apart: see FrequencyScopes.h.
inline constexpr unsigned FirstMadeUpColumn = 1 << 15;

struct SourceLocation {
  auto operator<=>(const SourceLocation &) const = default;

  /// Empty if the place is unknown.
  std::string File;
  unsigned Line = 0, Column = 0;
};

/// The successor of a branch or a switch that the estimate finds likeliest.
struct Guess {
  SourceLocation Branch, To;
  double Percent = 0;
  std::string Reason;
};

/// Something that Layline did to a function before it laid it out.
struct Decision {
  SourceLocation At;
  /// The name of the remark, such as Inlined.
  std::string Kind;
  std::string Text;
  /// The instructions of the growth budget that it took.
  unsigned Cost = 0;
};

/// Text to put before and after a range of a file's bytes.
struct Wrapping {
  auto operator<=>(const Wrapping &) const = default;

  std::string File;
  unsigned Begin = 0, End = 0;
  std::string Before, After;
};

/// A correction that was compiled, and seen to take effect.
struct Advice {
  /// The expression with its hint, or else a line for the list.
  std::string Text;
  /// These two are for a hint.
  std::optional<Wrapping> Edit = {};
  SourceLocation At = {};
};

/// A branch of the source, with all the copies that were made of it.
struct WrongGuess {
  SourceLocation Branch;
  /// The line that it is on.
  std::string Source;
  /// The function that it was written in, and its block there, as in a
  /// BlockRecord.
  std::string Symbol;
  uint64_t Origin = 0;
  std::string Reason;
  /// What the estimate gave the successor that was taken most.
  double Percent = 0;
  /// The runs of the branch, and those of that successor.
  uint64_t Runs = 0, ActualCount = 0;
  /// The runs that a right guess would add to those that fall through.
  uint64_t Cost = 0;
  std::optional<Advice> Fix = {};
};

/// Frequencies here and below are for one call of the function.
struct JumpRecord {
  /// The position of a block.
  int64_t To = 0;
  double Taken = 0;
};

struct BlockRecord {
  /// Names the block of the source that it ends with, in any build. 0 if none.
  uint64_t Origin = 0;
  uint64_t Offset = 0, Size = 0;
  double Runs = 0;
  /// In the function's own file.
  std::vector<int64_t> Lines;
  std::vector<JumpRecord> Jumps;
};

/// A function or a program, in one build.
struct Figures {
  double Jumps = 0, Calls = 0, Instructions = 0;
  uint64_t Bytes = 0;
};

struct FunctionRecord {
  std::string Symbol;
  /// The symbol, demangled.
  std::string Name;
  SourceLocation Location;
  /// Why the order of its blocks is LLVM's, if it is.
  std::optional<std::string> WhyKept;
  /// Stock clang's, with the callees that only Layline inlines, and Layline's.
  Figures Before, After;
  /// The first is empty if stock clang has inlined it everywhere.
  std::vector<BlockRecord> OldBlocks, NewBlocks;
  /// Its calls in a profile, or else 1.
  double Weight = 1;
  /// No order of the new blocks scores more than this much better.
  std::optional<double> GapPercent;
  std::vector<Guess> Guesses;
  std::vector<Decision> Decisions;

  double jumpsSaved() const { return Weight * (Before.Jumps - After.Jumps); }
};

/// What the remarks on one file say.
struct Record {
  std::vector<FunctionRecord> Functions;
  /// The instructions that inlining and copies of loops might have added.
  uint64_t Budget = 0;
};

/// Reads Layline's remarks from an optimisation record, in YAML or bitstream.
/// Relative paths in it are taken from \p Directory.
llvm::Expected<Record> readRemarks(llvm::StringRef Buffer,
                                   llvm::StringRef Directory);

/// Sorts by jumps saved, most first.
void rankFunctions(std::vector<FunctionRecord> &Functions);

} // namespace layline

#endif // LAYLINE_REPORT_RECORD_H
