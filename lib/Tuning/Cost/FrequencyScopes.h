//===- FrequencyScopes.h - Frequencies as debug scopes ----------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// To compare pipelines, the cost model needs frequencies that survive the
// optimiser and do not influence it. Branch weights fail on both counts, but
// debug locations pass: LLVM keeps them up through inlining and unrolling, and
// decides nothing by them.
//
// So each block gets a DILexicalBlock, its "frequency scope", whose line is a
// 1-based index into !layline.frequencies. Each instruction gets a column of
// its own, by which its copies are recognised later. A call or a terminator
// ends its scope, and so can keep its real column for remarks. A DISubprogram
// has the line of its first scope, and its real line as that of its body.
//
//   %x = load i32, ptr %p, !dbg !1
//   !1 = !DILocation(line: 40, column: 32771, scope: !2)
//   !2 = distinct !DILexicalBlock(line: 2, ...)
//   !layline.frequencies = !{!3, !4}
//   !4 = !{i64 <SourceId>, i64 <block>, double <frequency>,
//          double <miss rate>, double <turns of its loop>}
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_LIB_TUNING_COST_FREQUENCYSCOPES_H
#define LAYLINE_LIB_TUNING_COST_FREQUENCYSCOPES_H

#include "layline/Tuning/Cost/Source.h"
#include "llvm/ADT/DenseSet.h"

namespace llvm {
class DILocation;
class DISubprogram;
class NamedMDNode;
} // namespace llvm

namespace layline {

struct FunctionFrequencies {
  llvm::Function *F;
  SourceId Id;
  /// Each block's frequency, relative to the entry.
  std::vector<double> Frequencies;
  /// Each block's mispredictions for one run of the block.
  std::vector<double> MissRates;
};

/// Replaces the debug information of \p M, keeping only files and lines.
void addFrequencyScopes(llvm::Module &M,
                        llvm::ArrayRef<FunctionFrequencies> Functions);

/// Reads the frequency scopes in one optimised function.
class ScopeReader {
public:
  explicit ScopeReader(const llvm::Function &F);

  /// What a scope stands for.
  struct Entry {
    SourceId Id = 0;
    /// The position of its block in the front end's output.
    unsigned Block = 0;
    /// For one run of its own function.
    double Frequency = 0, MissRate = 0;
    /// Of the innermost loop around it, for each time that the loop is reached.
    double Turns = 0;
  };
  std::optional<Entry> entryAt(const llvm::DILocation *Location) const;

  /// Returns the function that \p Body, which may be null, stands for, or 0.
  SourceId sourceOf(const llvm::DISubprogram *Body) const;

  /// A scope together with the chain of call sites that it was inlined through.
  struct Instance {
    /// Shared by all copies of the instance, such as those of unrolling.
    unsigned Number;
    /// The total over those copies, relative to the function's entry.
    double Frequency;
    Entry Of = {};
  };
  std::optional<Instance> instanceAt(const llvm::DILocation *Location);

  /// How often each inlined function that instanceAt has met runs.
  const std::map<SourceId, double> &inlined() const { return Inlined; }

private:
  Entry entryAt(unsigned Line) const;

  const llvm::NamedMDNode *Table;
  llvm::DenseMap<const llvm::DILocation *, std::optional<Instance>> Known;
  /// Maps a call site's instance number and a scope's line to a new number.
  llvm::DenseMap<std::pair<unsigned, unsigned>, unsigned> Numbers;
  llvm::DenseSet<std::pair<unsigned, SourceId>> InlinedCalls;
  std::map<SourceId, double> Inlined;
};

} // namespace layline

#endif // LAYLINE_LIB_TUNING_COST_FREQUENCYSCOPES_H
