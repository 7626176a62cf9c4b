//===- Record.h - What was decided, and why ---------------------*- C++ -*-===//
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
#include <tuple>
#include <vector>

namespace layline {

struct SourceLocation {
  /// Empty if the place is unknown.
  std::string File;
  unsigned Line = 0, Column = 0;

  auto key() const { return std::tie(File, Line, Column); }
  bool operator==(const SourceLocation &O) const { return key() == O.key(); }
  bool operator<(const SourceLocation &O) const { return key() < O.key(); }
};

/// The successor of a branch or a switch that the estimate finds likeliest.
struct Guess {
  SourceLocation Branch, To;
  double Percent = 0;
  std::string Reason;
};

/// A profile's count for each successor of one copy of a branch.
struct BranchCounts {
  SourceLocation Branch;
  std::vector<std::pair<SourceLocation, uint64_t>> Successors;
};

struct WrongGuess {
  Guess Guessed;
  /// The successor that was taken most.
  SourceLocation Actual;
  uint64_t GuessedCount = 0, ActualCount = 0;
  /// The attribute that would correct the guess, and where it goes.
  std::string Hint;
  SourceLocation HintAt;

  uint64_t cost() const { return ActualCount - GuessedCount; }
};

/// Frequencies here and below are estimates for one call of the function.
struct JumpRecord {
  /// The Id of a block.
  unsigned To = 0;
  double Taken = 0;
};

struct BlockRecord {
  /// The position in the old layout. Copies are numbered after those.
  unsigned Id = 0;
  /// The Id of the block that this is a copy of, or else its own.
  unsigned Origin = 0;
  uint64_t Offset = 0, Size = 0;
  double Runs = 0;
  /// In the function's own file.
  std::vector<unsigned> Lines;
  std::vector<JumpRecord> Jumps;
};

struct LayoutRecord {
  double Score = 0, Jumps = 0;
  uint64_t Bytes = 0;
  std::vector<BlockRecord> Blocks;
};

struct FunctionRecord {
  std::string Symbol;
  /// The symbol, demangled.
  std::string Name;
  SourceLocation Location;
  /// Why the layout is LLVM's, if it is.
  std::optional<std::string> WhyKept;
  /// Both are empty if no other layout was even tried.
  LayoutRecord Old, New;
  /// No order of the new blocks scores more than this much better.
  double GapPercent = 0;
  std::vector<Guess> Guesses;

  bool wasMeasured() const { return !New.Blocks.empty(); }
  double jumpsSaved() const { return Old.Jumps - New.Jumps; }
};

struct Record {
  std::vector<FunctionRecord> Functions;
  std::vector<BranchCounts> Counts;
};

/// Reads Layline's remarks from an optimisation record, in YAML or bitstream,
/// that was made with -layline-record-detail. Relative paths in it are taken
/// from \p Directory.
llvm::Expected<Record> readRemarks(llvm::StringRef Buffer,
                                   llvm::StringRef Directory);

/// Sorts by jumps saved, most first, and keeps one copy of a function that
/// several files define, such as an inline one.
void rankFunctions(std::vector<FunctionRecord> &Functions);

/// Returns the guesses that the counts contradict, the costliest first. The two
/// come from different compiles, so they are matched by source location.
std::vector<WrongGuess> findWrongGuesses(const Record &R);

} // namespace layline

#endif // LAYLINE_REPORT_RECORD_H
