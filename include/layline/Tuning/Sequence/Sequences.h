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

#include "layline/Support/Measured.h"
#include <array>
#include <map>

namespace llvm {
class Function;
class LoopInfo;
} // namespace llvm

namespace layline {

/// With SkipAttribute, the function attributes that hold a sequence. Each is
/// also an option.
inline constexpr llvm::StringLiteral PassesAttribute = "layline-passes",
                                     EffortAttribute = "layline-effort";

/// The features of a function by which its sequence is chosen.
/// docs/pipelines.md defines each.
inline constexpr std::array<llvm::StringLiteral, 9> TraitNames = {
    "density",     "loop-depth", "calls",         "size",  "block-size",
    "float-share", "load-share", "address-share", "rarity"};

using Traits = std::array<double, TraitNames.size()>;

/// \p F has had its calls inlined, and is not simplified yet.
Traits traitsOf(const llvm::Function &F, const llvm::LoopInfo &Loops);

struct Sequence {
  std::vector<std::string> Skip;
  /// In the syntax of opt -passes.
  std::string Passes;
  /// The effort of block placement.
  std::string Layout = "level";
};

struct SequenceTable {
  /// A range for each trait, and the sequence for functions within all of them.
  struct Box {
    std::string Name;
    /// Both bounds are inclusive.
    Traits Low, High;
  };

  /// The table that was trained on the training programs.
  static llvm::StringRef builtIn();
  static llvm::Expected<SequenceTable> parse(llvm::StringRef JSON);

  /// Returns the name in the last box that holds \p Point, or else the default.
  const std::string &choose(const Traits &Point) const;

  /// Sets the attributes of the sequence for \p F, unless a profile, attribute
  /// or pragma says how to optimise it. \p KeepEffort leaves the effort of
  /// block placement as the user gave it.
  void apply(llvm::Function &F, const llvm::LoopInfo &Loops,
             bool KeepEffort) const;

  std::map<std::string, Sequence> Sequences;
  std::string Default;
  /// For the functions that a list calls idle. Empty if the boxes decide.
  std::string Idle;
  std::vector<Box> Boxes;
};

} // namespace layline

#endif // LAYLINE_TUNING_SEQUENCE_SEQUENCES_H
