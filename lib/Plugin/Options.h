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
#include "layline/Tuning/Sequence/Sequences.h"
#include "llvm/Support/CommandLine.h"
#include <string>

namespace layline {

/// Puts the options that were given on the module's functions, as attributes,
/// so that they reach a back end in another process.
void storeOptions(llvm::Module &M);

/// These read this process's command line, or else the function's attributes.
/// \{
EstimatorKind estimatorOption(const llvm::Function &F);
PlacementOptions placementOptions(const llvm::Function &F);
bool orderFunctionsOption(const llvm::Function &F);
bool steerInliningOption(const llvm::Function &F);
bool promoteOption(const llvm::Function &F);
bool divideOption(const llvm::Function &F);
bool divideAlwaysOption();
bool priceSavesOption(const llvm::Function &F);
/// \}

ControlOptions controlOptions();

/// Returns what -layline-skip and -layline-passes say.
Sequence commandLineSequence();

/// Returns the path of the table of sequences, which is empty for the built-in
/// one, or nothing if none are to be chosen.
std::optional<llvm::StringRef> sequencesOption();

/// Returns where to write the costs of functions, or an empty string.
llvm::StringRef costFileOption();

/// Whether the remarks are for `layline report`.
bool detailOption();

/// Whether the user has said that the linker will load the plugin.
bool linkerHasPlugin();

/// The text of llc's -passes, which is empty in a host without that option.
std::string hostPassPipeline();

/// Returns the allocator's price for a callee-saved register, or null if the
/// user has set it.
llvm::cl::opt<unsigned> *hostSaveCost();

} // namespace layline

#endif // LAYLINE_LIB_PLUGIN_OPTIONS_H
