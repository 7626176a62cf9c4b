//===- Model.h - The learned model ------------------------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Two forests of boosted trees, for two-way branches and for the successors of
// wider ones, and a cap for each rule. training/train-estimator writes the file
// that is built in, and docs/estimator.md gives its format.
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_ESTIMATE_MODEL_MODEL_H
#define LAYLINE_ESTIMATE_MODEL_MODEL_H

#include "layline/Estimate/Features/Features.h"
#include "layline/Estimate/Model/Forest.h"
#include "llvm/Support/Endian.h"

namespace layline {

/// A view of a model's file.
class Model {
public:
  explicit Model(llvm::ArrayRef<uint8_t> File);
  static Model builtIn();

  /// Returns true if it was trained on the features and rules of this build.
  bool isCurrent() const;

  /// Returns the probability of the Pass side of a two-way branch, or of each
  /// successor of a wider one. The result is the same on every host.
  llvm::SmallVector<double, 2> predict(llvm::ArrayRef<Evidence> Parts) const;

private:
  struct Header;

  double odds(const Evidence &E) const;
  double cap(RuleId Id) const;

  const Header *Head;
  Forest BranchTrees, CaseTrees;
  llvm::ArrayRef<llvm::support::ulittle16_t> Caps;
};

/// Identifies the names, the types and the order of the features and the rules.
uint64_t featureSignature();

} // namespace layline

#endif // LAYLINE_ESTIMATE_MODEL_MODEL_H
