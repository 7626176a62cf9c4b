//===- CallGraph.h - Runs, passed on through calls --------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_ESTIMATE_FREQUENCY_CALLGRAPH_H
#define LAYLINE_ESTIMATE_FREQUENCY_CALLGRAPH_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace llvm {
class BasicBlock;
class Function;
class GlobalValue;
} // namespace llvm

namespace layline {

/// The direct callees of a function, with the calls to each in one run of it.
using CalleeMap = llvm::MapVector<llvm::GlobalValue *, double>;

/// \p Runs gives the runs of each block, for each run of \p F.
CalleeMap calleesOf(llvm::Function &F,
                    llvm::function_ref<double(const llvm::BasicBlock &)> Runs);

/// The same by index, for a graph that may span several modules.
using CallList = std::vector<std::pair<size_t, double>>;

/// Adds to \p Runs, which holds the calls from outside, those within \p Graph.
void propagateCalls(llvm::ArrayRef<CallList> Graph,
                    llvm::MutableArrayRef<double> Runs);

} // namespace layline

#endif // LAYLINE_ESTIMATE_FREQUENCY_CALLGRAPH_H
