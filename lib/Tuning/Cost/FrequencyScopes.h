//===- FrequencyScopes.h - Frequencies as debug scopes ----------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Branch weights steer the optimiser, and decay in it. Debug locations do
// neither. So each stretch of source gets a scope of its own, an anchor, which
// stands for its frequency, and each instruction gets a column of its own.
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_LIB_TUNING_COST_FREQUENCYSCOPES_H
#define LAYLINE_LIB_TUNING_COST_FREQUENCYSCOPES_H

#include "layline/Tuning/Cost/Source.h"
#include "llvm/ADT/DenseSet.h"

namespace llvm {
class DILocation;
class NamedMDNode;
} // namespace llvm

namespace layline {

struct FunctionFrequencies {
  llvm::Function *F;
  SourceId Id;
  /// For each block, its runs for each run of the function.
  std::vector<double> Frequencies;
  /// For each block, its mispredictions for each run of the block.
  std::vector<double> MissRates;
};

/// Replaces the debug information of \p M. Files and lines stay.
void addFrequencyScopes(llvm::Module &M,
                        llvm::ArrayRef<FunctionFrequencies> Functions);

/// Reads the anchors in one optimised function.
class ScopeReader {
public:
  explicit ScopeReader(const llvm::Function &F);

  /// Returns the source function whose body this is, or 0.
  SourceId source() const;

  /// An anchor at one place where it was inlined.
  struct Instance {
    /// Equal for all copies that the optimiser made of that code.
    unsigned Number;
    /// The runs of all those copies, for each run of the function.
    double Frequency;
    double MissRate = 0;
  };
  std::optional<Instance> instanceAt(const llvm::DILocation *Location);

  /// The runs of the inlined functions that instanceAt has met.
  const std::map<SourceId, double> &inlined() const { return Inlined; }

private:
  struct Entry {
    SourceId Id = 0;
    double Frequency = 0, MissRate = 0;
  };
  Entry entryAt(unsigned Line) const;

  const llvm::Function &F;
  const llvm::NamedMDNode *Table;
  llvm::DenseMap<const llvm::DILocation *, std::optional<Instance>> Known;
  /// By the number of the call's place, and the anchor.
  llvm::DenseMap<std::pair<unsigned, unsigned>, unsigned> Numbers;
  llvm::DenseSet<std::pair<unsigned, SourceId>> InlinedCalls;
  std::map<SourceId, double> Inlined;
};

} // namespace layline

#endif // LAYLINE_LIB_TUNING_COST_FREQUENCYSCOPES_H
