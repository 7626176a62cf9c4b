//===- Options.h - The command line, as plain values ------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_LIB_PLUGIN_OPTIONS_H
#define LAYLINE_LIB_PLUGIN_OPTIONS_H

#include "layline/CodeGen/Placement.h"
#include "layline/Estimate/Branches/Estimator.h"
#include "layline/Support/Control.h"
#include "layline/Tuning/Cost/MachineCost.h"
#include "layline/Tuning/Sequence/Sequences.h"

namespace layline {

/// The options that hold for a whole compilation.
struct GlobalOptions {
  ControlOptions Controls;
  /// What -layline-skip and -layline-passes say.
  Sequence GivenSequence;
  /// The table to choose sequences by, if any. The built-in one has no path.
  std::optional<llvm::StringRef> SequenceTablePath;
  llvm::StringRef CostFile;
  CostDetail Detail;
  bool HasEffort, LinkerHasPlugin, DivideAlways;
};

/// The options that bitcode carries on each function, to an LTO link.
struct FunctionOptions {
  EstimatorKind Estimator;
  PlacementOptions Placement;
  std::optional<unsigned> Growth;
  bool Inline, Promote, CopyLoops, Divide, PriceSaves, OrderFunctions, Mark;
  /// Whether they ask for stock LLVM's code.
  bool IsStock;
  std::string Skip;
};

/// To be called once, before the functions below.
void registerOptions();

GlobalOptions globalOptions();

/// Reads this process's command line, or else the attributes of \p F.
FunctionOptions optionsOf(const llvm::Function &F);

/// Puts the options that were given on the functions of \p M, as attributes.
void storeOptions(llvm::Module &M);

} // namespace layline

#endif // LAYLINE_LIB_PLUGIN_OPTIONS_H
