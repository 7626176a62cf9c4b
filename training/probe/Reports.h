//===- Reports.h - What counts say about the estimator ----------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_TRAINING_PROBE_REPORTS_H
#define LAYLINE_TRAINING_PROBE_REPORTS_H

#include "Counters.h"

namespace layline {

/// Gives each branch that ran its true weights.
void annotate(const Counters &Counts);

/// Prints, as JSON, how many executed branches each estimator gets wrong.
void printMisses(llvm::Module &M, const Counters &Counts,
                 llvm::raw_ostream &OS);

/// Prints a line for each branch that the learned estimator gets wrong, with
/// the executions that this costs.
void printWrongGuesses(llvm::Module &M, const Counters &Counts,
                       llvm::raw_ostream &OS);

/// Prints, as JSON, the features, their enumerations and the rules.
void printSchema(llvm::raw_ostream &OS);

/// Writes a training example for each Evidence of each branch that ran.
void writeExamples(llvm::Module &M, const Counters &Counts,
                   llvm::raw_ostream &OS);

/// Writes, as a double for each example, the probability that the plugin would
/// give it with this model. The files are given by their contents.
llvm::Error writePredictions(llvm::StringRef ModelFile,
                             llvm::StringRef ExamplesFile,
                             llvm::raw_ostream &OS);

/// Prints, as JSON, the size and the executed instructions of each function,
/// and the count and the features of each call in it.
void printCalls(llvm::Module &M, const Counters &Counts, llvm::raw_ostream &OS);

} // namespace layline

#endif // LAYLINE_TRAINING_PROBE_REPORTS_H
