//===- CallFrequencies.h - How often functions run --------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_ESTIMATE_FREQUENCY_CALLFREQUENCIES_H
#define LAYLINE_ESTIMATE_FREQUENCY_CALLFREQUENCIES_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/MapVector.h"

namespace llvm {
class Function;
class GlobalValue;
class Module;
} // namespace llvm

namespace layline {

/// Returns the runs of each block of \p F, in order, for each run of \p F.
std::vector<double> blockFrequencies(llvm::Function &F);

/// Returns the calls that \p F makes in a run, given its block frequencies.
llvm::MapVector<llvm::GlobalValue *, double>
calleesOf(llvm::Function &F, llvm::ArrayRef<double> Frequencies);

/// The index of each callee of a function, and the calls to it in a run.
using CallList = std::vector<std::pair<size_t, double>>;

/// Adds to \p Runs, which holds the calls from outside, those within \p Graph.
void propagateCalls(llvm::ArrayRef<CallList> Graph,
                    llvm::MutableArrayRef<double> Runs);

struct FunctionFrequency {
  /// Calls to it, if everything that can be called from outside the module is
  /// called once. Start-up is not counted.
  double Running = 0;
  /// Calls to it from the module's constructors.
  double StartUp = 0;
  /// Calls that it makes each time that it runs.
  llvm::MapVector<llvm::Function *, double> Callees;
};

using CallFrequencies = llvm::MapVector<llvm::Function *, FunctionFrequency>;

/// Propagates the branch weights in \p M over its call graph. The result holds
/// the functions that \p M defines, in its order.
CallFrequencies estimateCallFrequencies(llvm::Module &M);

} // namespace layline

#endif // LAYLINE_ESTIMATE_FREQUENCY_CALLFREQUENCIES_H
