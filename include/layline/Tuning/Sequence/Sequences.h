//===- Sequences.h - A pass sequence for each function ----------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A sequence is the pipeline of the optimisation level, less some passes and
// plus others. Choosing one sets attributes on the function, which the pass
// managers then follow, in an LTO link too.
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_TUNING_SEQUENCE_SEQUENCES_H
#define LAYLINE_TUNING_SEQUENCE_SEQUENCES_H

#include "layline/Tuning/Sequence/Traits.h"
#include "llvm/Support/Error.h"
#include <map>

namespace layline {

/// Each is also the name of an option.
inline constexpr llvm::StringLiteral SkipAttribute = "layline-skip",
                                     PassesAttribute = "layline-passes",
                                     EffortAttribute = "layline-effort";

struct Sequence {
  std::vector<std::string> Skip;
  /// In the syntax of opt -passes.
  std::string Passes;
  /// The effort of block placement.
  std::string Layout = "level";
};

struct SequenceTable {
  struct Box {
    std::string Name;
    /// Inclusive.
    Traits Low, High;
  };

  /// The table that was trained on the training programs.
  static llvm::StringRef builtIn();
  static llvm::Expected<SequenceTable> parse(llvm::StringRef JSON);

  /// Returns the name in the last box that holds \p Point, or else the default.
  const std::string &choose(const Traits &Point) const;

  /// Chooses for \p F, unless the user has said how it is to be optimised.
  /// \p KeepEffort says that the user has chosen the effort of placement.
  void apply(llvm::Function &F, const llvm::LoopInfo &Loops,
             bool KeepEffort) const;

  std::map<std::string, Sequence> Sequences;
  std::string Default;
  std::vector<Box> Boxes;
};

} // namespace layline

#endif // LAYLINE_TUNING_SEQUENCE_SEQUENCES_H
